import Core
import Harness
import Testing

/// The log is bounded, but only the user's own steps push out older ones.
struct UndoRetentionTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.send(["action": "entry.add", "text": "long ago"])
  }

  @Test func answersToTheDaemonsOwnEventsPushOutNoStep() throws {
    try answerThousandsOfTimes(to: "goalReached")
    try sandbox.send(["action": "start", "timer": "tea", "goal": 1, "at": .secondsAgo(5)])
    try eventually(equals: 3000) { try sandbox.records("/tags").count }

    try sandbox.ctl("undo", "2")

    let entries = try sandbox.records("/entries")
    #expect(entries == [])
    let log = try sandbox.ctl("log", "--all", "--json").json
    #expect(try #require(log.array).count <= 2505)
  }

  @Test func aStepIsKeptWholeHoweverManyAnswersItHas() throws {
    try answerThousandsOfTimes(to: "start")
    try sandbox.send(["action": "start"])
    try eventually(equals: 3000) { try sandbox.records("/tags").count }

    try sandbox.ctl("undo", "2")

    let state = try sandbox.get("")
    #expect(state == State().json)
  }

  @Test func thousandsOfStepsPushOutTheOldest() throws {
    let actions = (0..<2600).map { number -> JSON in ["action": "tag.add", "name": "\(number)"] }
    try sandbox.connect().pipeline(actions)

    let replies = try sandbox.connect().pipeline(Array(repeating: ["action": "undo"], count: 10))

    #expect(replies.allSatisfy { $0["ok"] == true })
    let log = try #require(sandbox.ctl("log", "--all", "--json").json.array)
    #expect(!log.contains { $0["cause"] == "entry.add" })
  }

  private func answerThousandsOfTimes(to event: String) throws {
    for name in ["a", "b", "c"] {
      try sandbox.hook(
        "\(event).d/\(name)", #"seq -f '{"action":"tag.add","name":"\#(name)%g"}' 1000"#)
    }
  }
}
