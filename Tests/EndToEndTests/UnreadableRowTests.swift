import Core
import Harness
import Testing

/// One row that cannot be read costs that row, and nothing else.
struct UnreadableRowTests {
  private static let spoilSecond = """
    UPDATE records SET body = replace(body, '"number":2', '"number":"two"') WHERE kind = 'todos'
    """

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.send(["action": "todo.add", "text": "first", "tags": ["home"], "once": "key"])
    try sandbox.addTodo("second")
  }

  @Test func itIsSetAsideAndTheRestWorks() throws {
    try sandbox.restart(afterSQL: Self.spoilSecond)

    let added = try sandbox.send(["action": "todo.add", "text": "third"])

    #expect(added["result"]["number"] == 3)
    #expect(try sandbox.todoTexts == ["first", "third"])
    #expect(try sandbox.sql("SELECT body FROM set_aside").contains("second"))
  }

  @Test func theDoctorNamesItUntilItIsDealtWith() throws {
    try sandbox.restart(afterSQL: Self.spoilSecond)
    try sandbox.ctl("send", "purge", "confirm=true", status: 1)
    try sandbox.restart()

    let report = try sandbox.ctl("doctor", status: 1).output

    #expect(report.contains("Set aside and kept: 1 unreadable row."))
    #expect(report.contains(#"number: Expected a whole number, but got "two"."#))
  }

  @Test func onceCorrectedItComesBack() throws {
    let before = try sandbox.get("")
    try sandbox.restart(afterSQL: Self.spoilSecond)

    try sandbox.restart(afterSQL: #"UPDATE set_aside SET body = replace(body, '"two"', '2')"#)

    #expect(try sandbox.get("") == before)
    #expect(try sandbox.health["database"]["setAside"]["count"] == 0)
  }

  @Test func theBackupThatHasItWholeStays() throws {
    try sandbox.restart(afterSQL: Self.spoilSecond)
    try sandbox.send(["action": "start"])
    try sandbox.daemon.stop()
    #expect(try sandbox.run(["vigild", "--backups"]).output.contains(".db: 2 to-dos, as of"))
  }

  @Test func whatDependedOnItIsPutRight() throws {
    try sandbox.send(["batch": [["action": "start"], ["action": "finish"]]])

    try sandbox.restart(
      afterSQL: "UPDATE records SET body = '{' WHERE kind IN ('history', 'tags', 'counters')")

    #expect(try sandbox.get("/timers/fast/phase") == "idle")
    #expect(try sandbox.get("/tags/home/name") == "home")
    #expect(try sandbox.send(["action": "todo.add", "text": "third"])["result"]["number"] == 3)
  }

  @Test func aStepThatCannotBeReadBlocksNoneBeforeIt() throws {
    try sandbox.restart(afterSQL: "UPDATE log SET edits = '[[1]]' WHERE rev = 2")

    let output = try sandbox.ctl("undo", "2").output

    #expect(output.contains("A part of it cannot be read from the log"))
    #expect(try sandbox.todoTexts == ["second"])
  }

  @Test func aRetryWhoseReplyCannotBeReadIsNotCarriedOutAgain() throws {
    try sandbox.restart(afterSQL: "UPDATE retries SET reply = ''")
    let refusal = try sandbox.sendRefused(["action": "todo.add", "text": "first", "once": "key"])
    #expect(refusal.message.contains("was already used"))
  }

  /// These are the rows that release 1 wrote, and then could not load.
  @Test func aRelease1DatabaseThatLockedItselfOpens() throws {
    try sandbox.daemon.stop()
    try sandbox.installRelease1Database()
    try sandbox.sql(
      """
      UPDATE records SET body = json_set(body, '$.number', (1 << 40) + body ->> 'number' - 2)
      WHERE kind = 'todos' AND body ->> 'number' IN (1, 2);
      UPDATE records SET body = json_set(body, '$.value', 1 << 40)
      WHERE kind = 'counters' AND key = 'todos';
      UPDATE records SET body = json_set(body, '$.startOffset', -86400)
      WHERE kind = 'timers' AND key = 'tea';
      """)
    try sandbox.start()

    try sandbox.addTodo("new")
    try sandbox.restart()

    #expect(try sandbox.send(["action": "todo.update", "id": "last"])["result"]["text"] == "new")
    #expect(try sandbox.records("/history").count == 4)
    #expect(try sandbox.health["database"]["setAside"]["count"] == 2)
  }

  @Test(arguments: ["XXX+24", "XXX-24:59"])
  func aZoneThatIsADayAwayWritesNoSuchRow(zone: String) throws {
    sandbox.environment["TZ"] = zone
    try sandbox.restart()
    try sandbox.shell("ctl send start 'at=1h ago'; ctl send finish; ctl journal add Far away")
    let before = try sandbox.get("")
    try sandbox.restart()
    #expect(try sandbox.get("") == before)
  }

  @Test func whatALaterReleaseWroteIsCarriedAlong() throws {
    try sandbox.restart(
      afterSQL: """
        UPDATE records SET body = json_set(body, '$.colour', 'red') WHERE kind = 'todos';
        INSERT INTO records VALUES ('habits', 'a', '{"name":"walk"}'), ('local.keys', 'a', '"hush"');
        """)
    try sandbox.send(["action": "todo.update", "id": 1, "completed": true])
    try sandbox.restart()

    let export = try sandbox.ctl("export").json

    #expect(export["todos"].object?.values.map { $0["colour"] } == ["red", "red"])
    #expect(export["habits"] == ["a": ["name": "walk"]])
    #expect(!export.description.contains("hush"))
    #expect(try sandbox.sql("SELECT body FROM records WHERE kind = 'local.keys'") == #""hush""#)
  }

  @Test func whatALaterReleaseExportedIsStoredUnderItsOwnKind() throws {
    try sandbox.ctl("import", "-", input: #"{"vigil":1,"habits":{"a":{"name":"walk"}}}"#)
    let query = "SELECT key, body FROM records WHERE kind = 'habits'"
    #expect(try sandbox.sql(query) == #"a|{"name":"walk"}"#)

    try sandbox.restart()
    try sandbox.ctl("undo")

    #expect(try sandbox.sql(query) == "")
  }
}
