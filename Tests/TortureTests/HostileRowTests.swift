import Client
import Core
import Harness
import Testing

/// No row, in any table, can trap the daemon or keep it from taking changes.
struct HostileRowTests {
  private static let columns = [
    "meta.value", "records.kind", "records.key", "records.body", "log.rev", "log.at", "log.stack",
    "log.step", "log.size", "log.cause", "log.summary", "log.events", "log.edits",
    "retries.number", "retries.size", "retries.cause", "retries.reply", "set_aside.source",
    "set_aside.kind", "set_aside.key", "set_aside.body", "set_aside.reason",
  ]
  private static let values = [
    "9223372036854775807", "-9223372036854775808", "9007199254740991", "-1", "0", "1e308", "''",
    "'../x/'", "CAST(x'ff000a' AS TEXT)", "x'00ff'", "'null'", "'{}'",
    #"'[["todos","",null,null]]'"#,
  ]
  /// For each member of each record, in turn.
  private static let members: [JSON] = [
    .int((1 << 53) - 1), .int(1 - (1 << 53)), .int(.max), -1, 0, .null, "", "a\0/~", [], [:],
    "0001-01-02T03:00:00Z", "9999-12-30T20:00:00Z", "9999-12-31", "0001-01-01",
  ]
  private static let requests: [JSON] =
    [
      ["action": "todo.add", "text": "again", "once": "key"], ["get": "", "rev": 1],
      ["action": "undo"], ["action": "redo"], ["action": "resume", "timer": "tea"],
      ["action": "share"], ["action": "finish", "timer": "tea"], ["action": "toggle"],
      ["action": "toggle"], ["action": "todo.update", "id": "last", "completed": true],
      ["action": "history.update", "id": "last", "note": "x"], ["action": "weather.refresh"],
      ["action": "undo"], ["action": "wipe", "confirm": true], ["action": "undo"],
    ] + Vocabulary.vigil.queries.map { ["query": $0.name.json] }

  let server: WebServer
  let sandbox: Sandbox

  /// Leaves the daemon stopped, and as `sound.db` a database with rows of every kind in it.
  init() throws {
    server = try WebServer { _ in .hang }
    sandbox = try Sandbox(
      config: """
        [share]
        url = \(server.url)/topic
        [weather]
        url = \(server.url)
        geocoding_url = \(server.url)
        """)
    try sandbox.shell(
      """
      ctl send todo.add text=wiped; ctl send wipe confirm=true
      ctl send history.add 'start=2026-01-01 20:00' 'end=2026-01-02 12:00'
      ctl send start 'at=17h ago'; ctl wait goalReached --timeout 30s; ctl send share
      ctl send start timer=tea goal=1h; ctl send pause timer=tea
      ctl send todo.add text=later due=2999-01-01 tags=home once=key
      ctl send weather.place name=Bern; ctl journal add Slept well
      """)
    try sandbox.daemon.stop()
    try sandbox.sql("INSERT INTO set_aside VALUES (1, 'records', 'tags', 'x', '{', 'Unreadable.')")
    try sandbox.shell("cp \(sandbox.database) sound.db")
  }

  @Test(arguments: columns)
  func anyValueInAColumnIsSurvived(column: String) throws {
    let (table, name) = try #require(column.halves(at: "."))
    let isInteger = ["rev", "number"].contains(name)
    for value in Self.values where !isInteger || Int(value) != nil {
      try expectSurvival(of: "UPDATE OR IGNORE \(table) SET \(name) = \(value)")
    }
  }

  @Test func anyValueInARecordIsSurvived() throws {
    let fields = try sandbox.sql(
      "SELECT DISTINCT kind || ' ' || member.key FROM records, json_each(body) AS member"
    ).lines
    #expect(fields.count > 50)
    var random = Seeded(1)
    for field in fields {
      let (kind, name) = try #require(field.halves(at: " "))
      for value in Self.members.shuffled(using: &random).prefix(scale(Self.members.count, short: 3))
      {
        try expectSurvival(
          of: """
            UPDATE records SET body = json_set(body, '$.\(name)', json('\(value)'))
            WHERE kind = '\(kind)'
            """)
      }
    }
  }

  private func expectSurvival(of damage: String) throws {
    try sandbox.shell("rm -r \(sandbox.data); install -D -m 600 sound.db \(sandbox.database)")
    try sandbox.sql(damage)
    try sandbox.start()

    let outcome = Result {
      try sandbox.connect().pipeline(Self.requests)
      try sandbox.addTodo("still works")
    }
    #expect(throws: Never.self, "\(damage)") { try outcome.get() }
    #expect(try sandbox.daemon.stop() == 0, "\(damage)")
  }
}
