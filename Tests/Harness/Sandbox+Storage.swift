import Core
import Posix

/// Looking into a sandbox's database and backups, and changing them behind the daemon's back.
extension Sandbox {
  package var backupFolder: String { data + "/backups" }

  /// The names of the backups, without a draft that may be in the making.
  package var backups: [String] {
    get throws { try Files.list(backupFolder).filter { $0.hasSuffix(".db") } }
  }

  /// The text of each to-do, sorted.
  package var todoTexts: [String] {
    get throws { try records("/todos").compactMap { $0["text"].string }.sorted() }
  }

  package func addTodo(_ text: String) throws {
    try send(["action": "todo.add", "text": text.json])
  }

  /// Runs SQL with the `sqlite3` program, and returns what that prints.
  @discardableResult
  package func sql(_ statements: String, in file: String? = nil) throws -> String {
    try run(["sqlite3", "-bail", file ?? database], input: statements).output.trimmed
  }

  /// Has `sqlite3` begin a transaction, and returns it and where to write its commands.
  package func holdLock() throws -> (holder: Child, commands: Descriptor) {
    let (input, commands) = try Descriptor.pipe()
    let holder = try spawn(["sqlite3", database], input: input)
    try commands.write(Array("BEGIN IMMEDIATE; SELECT 'locked';\n".utf8))
    try eventually(contains: "locked") { holder.output }
    return (holder, commands)
  }

  /// Runs SQL while the daemon is stopped.
  package func restart(afterSQL statements: String) throws {
    try daemon.stop()
    try sql(statements)
    try start()
  }

  /// Makes release 1's database the only file in the data folder. The daemon must not be running.
  package func installRelease1Database() throws {
    let fixture = Project.root + "/Tests/Fixtures/Release1/vigil.db"
    try shell("rm -rf \(data); install -D -m 600 \(fixture) \(database)")
  }
}
