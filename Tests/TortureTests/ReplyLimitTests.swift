import Client
import Core
import Harness
import Host
import Testing

/// A small request cannot make the daemon build a reply without bound.
struct ReplyLimitTests {
  /// Its reply is the whole to-do.
  private static let update: JSON = ["action": "todo.update", "id": 1, "completed": true]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox.withCappedMemory()
    try sandbox.addTodo(String(repeating: "x", count: Limit.text))
  }

  @Test func aBatchBelowTheLimitIsAnswered() throws {
    let reply = try sandbox.send(batch(of: 250))
    #expect(reply["result"].array?.count == 250)
    try sandbox.expectHealthy()
  }

  @Test(arguments: [260, 5000, 200_000])
  func aBatchPastItIsRefusedWhereItPassesIt(count: Int) throws {
    let refusal = try sandbox.sendRefused(batch(of: count))

    #expect(refusal.code == .tooLarge)
    #expect(refusal.message.contains("64 MiB"))
    #expect(refusal.index == 255)
    #expect(try sandbox.rev == 1)
    try sandbox.expectHealthy()
  }

  @Test func manyBatchesAtOnceAreAnsweredOrRefused() throws {
    let replies = try sandbox.connect().pipeline(Array(repeating: batch(of: 40), count: 60))

    for reply in replies where reply["ok"] != true {
      #expect(Refusal(reply: reply).message.contains("128 MiB"))
    }
    #expect(replies.first?["ok"] == true)
    try sandbox.expectHealthy()
  }

  @Test(arguments: [(20, true), (2000, false)])
  func aBatchThatRewritesThousandsOfRecordsStaysSmall(count: Int, isTaken: Bool) throws {
    let add: JSON = ["action": "todo.add", "text": "x", "tags": ["tag0"]]
    try sandbox.send(["batch": .array(Array(repeating: add, count: 10_000))])
    let renames = (0..<count).map { number -> JSON in
      ["action": "tag.rename", "name": "tag\(number)", "to": "tag\(number + 1)"]
    }

    let refusal = try sandbox.refusal(["batch": .array(renames)])

    #expect(refusal?.code == (isTaken ? nil : .tooLarge))
    let tags = try sandbox.send(["action": "todo.update", "id": "last"])["result"]["tags"]
    #expect(tags == (isTaken ? ["tag20"] : ["tag0"]))
    try sandbox.expectHealthy()
  }

  @Test func aHooksAnswersAreNotKept() throws {
    try sandbox.hook(
      "start", #"yes '\#(Self.update)' | head -999; echo '{"action":"tag.add","name":"done"}'"#)
    try sandbox.send(["action": "start"])
    try eventually(equals: 1, seconds: 120) { try sandbox.records("/tags").count }
    try sandbox.expectHealthy()
  }

  @Test func aHistoryThatRepeatsTheJournalIsRefusedUntilItIsNarrowed() throws {
    try Workload.fill(sandbox, fasts: 0, todos: 0, entries: 3650)
    let end = Instant.now
    let rows = (1...1000).map { "\(end - 360 * Day.length - $0),\(end)" }
    try sandbox.ctl("import", "-", input: "start,end\n" + rows.joined(separator: "\n"))

    let refusal = try sandbox.sendRefused(["query": "history"])

    #expect(refusal.code == .tooLarge)
    #expect(refusal.message.contains("64 MiB"))
    #expect(try sandbox.send(["query": "history", "limit": 20])["value"].array?.count == 20)
    try sandbox.expectHealthy()
  }

  private func batch(of count: Int) -> JSON {
    ["batch": .array(Array(repeating: Self.update, count: count))]
  }
}
