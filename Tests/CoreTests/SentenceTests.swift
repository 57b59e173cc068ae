import Host
import Testing

@testable import Core

/// What users are told of an action, and of a refusal. It is Monday 2 March 2026, 07:00.
struct SentenceTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
  }

  @Test func completingADoneTodoSaysThatNothingChanged() throws {
    try bench.send("todo.add", ["text": "Salt", "completed": true])
    let sentence = try say("todo.update", ["id": 1, "completed": true])
    #expect(sentence == #"Nothing changed: to-do #1, "Salt", was already done."#)
  }

  @Test func renamingADoneTodoIsNoCompletion() throws {
    try bench.send("todo.add", ["text": "Salt", "completed": true])
    #expect(try say("todo.update", ["id": 1, "text": "Tea"]) == #"Updated to-do #1: "Tea"."#)
    #expect(try say("todo.update", ["id": 1, "completed": false]) == #"Reopened to-do #1: "Tea"."#)
  }

  @Test(
    arguments: [
      ["action": "reset"], ["action": "save"], ["action": "goal.set", "goal": "16h"],
      ["action": "todo.filter", "filter": "all"], ["action": "tag.replace", "tags": []],
      ["action": "import", "records": [:]],
    ] as [JSON])
  func whateverChangesNothingSaysSo(request: JSON) throws {
    #expect(try say(request).hasPrefix("Nothing changed"))
    #expect(bench.state.rev == 0)
  }

  @Test func aBatchNamesThePartsThatChangedNothing() throws {
    try bench.send(batch: [Command("reset"), Command("start")])
    let reply = try JSON(parsing: bench.outcome.reply[...])
    #expect(reply["unchanged"] == [0])
    #expect(reply["changed"].isNull)
  }

  @Test func togglingAPausedTimerResumesIt() throws {
    try bench.send("start", ["timer": "tea", "goal": "4m"])
    try bench.send("pause", ["timer": "tea"])
    #expect(try say("toggle", ["timer": "tea"]).hasPrefix("Resumed tea: "))
  }

  @Test func aResetSaysWhetherTheFastIsKept() throws {
    try bench.send("start")
    #expect(try say("reset").hasPrefix("Discarded the fast from today 07:00"))
    try bench.send("start")
    try bench.send("finish")
    #expect(try say("reset").contains("stays in the history"))
  }

  @Test func aForgottenFastSaysHowLongItHasRunAndHowToEndIt() throws {
    try bench.send("start", ["at": bench.typed("thursday 20:00")])
    #expect(
      try bench.refusal("start").withCommands == """
        The fast is already running. It has run for 3d 11h, since Thu 26 Feb 2026 20:00. \
        "ctl stop 2026-02-27 12:00" says when it really ended. \
        "ctl stop +16h" says how long it lasted. "ctl stop" ends it now. "ctl cancel" discards it.
        """)
  }

  @Test func anOverlapSaysHowLongItIs() throws {
    try addFast(from: "friday 20:00", to: "saturday 12:00")
    let refusal = try bench.refusal("start", ["at": bench.typed("saturday 9:30")])
    #expect(
      refusal.withCommands == """
        That would overlap fast #1, 2026-02-27 20:00 to 2026-02-28 12:00, by 2h30m. \
        "ctl history edit 1" corrects that one.
        """)
  }

  @Test func anEndBeforeItsStartShowsLocalTimes() throws {
    let refusal = #expect(throws: Refusal.self) { try addFast(from: "6:00", to: "5:00") }
    #expect(refusal?.message == "The end, 2026-03-02 05:00, is before the start, 2026-03-02 06:00.")
  }

  @Test func undoNamesTheRecordsText() throws {
    try bench.send("todo.add", ["text": "Buy salt"])
    #expect(try sayOfUndo() == #"Took back: added to-do #1, "Buy salt"."#)
  }

  @Test func undoNamesTheFirstFewOfManyRecords() throws {
    try bench.send(
      batch: ["a", "b", "c", "d", "e"].map { Command("entry.add", ["text": $0.json]) })
    #expect(
      try sayOfUndo() == #"Took back: a group of 5 actions (#1 "a", #2 "b", #3 "c" and 2 more)."#)
  }

  private func addFast(from start: String, to end: String) throws {
    try bench.send("history.add", ["start": bench.typed(start), "end": bench.typed(end)])
  }

  private func say(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> String
  {
    try say(Command(name, arguments).json)
  }

  private func say(_ request: JSON) throws -> String {
    guard
      case .change(let change) = try Request(line: request.bytes[...], from: .client, in: .vigil)
        .kind.get()
    else { throw Refusal.invalid("That is no action.") }
    try bench.send(change)
    return try sentence(about: request)
  }

  private func sayOfUndo() throws -> String {
    try bench.undo(Step(rev: 1, summary: bench.outcome.summary, edits: bench.step.edits))
    return try sentence(about: ["action": "undo"])
  }

  private func sentence(about request: JSON) throws -> String {
    let reply = ActionReply(try JSON(parsing: bench.outcome.reply[...]), to: request)
    return try Vocabulary.vigil.definition(of: String(json: request["action"])).describe(
      reply, bench.wording)
  }
}
