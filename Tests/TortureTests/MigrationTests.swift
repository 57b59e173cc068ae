import Core
import Harness
import Testing

/// Whatever stops an upgrade of the format, the store opens whole afterwards.
struct MigrationTests {
  private static let everything = """
    SELECT * FROM meta; SELECT * FROM records; SELECT * FROM log; SELECT * FROM retries;
    """

  let sandbox: Sandbox
  /// Every row of release 1's database.
  let original: String

  init() throws {
    sandbox = try Sandbox(starts: false)
    try sandbox.installRelease1Database()
    original = try sandbox.sql(Self.everything)
  }

  /// Stops it at the first such call, then at the second, and so on until it gets through.
  @Test(
    arguments: ["signal=KILL", "error=EIO"], ["pwrite64", "fsync", "fdatasync", "rename", "unlink"])
  func aFaultAtAnyWriteLosesNothing(fault: String, call: String) throws {
    for number in 1... {
      try sandbox.installRelease1Database()
      let wasHit = try launch(injecting: "\(call):\(fault):when=\(number)", into: call)
      let comment: Comment = "\(call) \(number)"

      // Looking at a copy leaves the recovery of the files themselves to the daemon.
      try sandbox.shell("rm -rf copy; cp -r \(sandbox.data) copy")
      let format = try sandbox.sql("PRAGMA user_version", in: "copy/vigil.db")
      #expect(["1", "2", "3"].contains(format), comment)
      #expect(try sandbox.sql(Self.everything, in: "copy/vigil.db") == original, comment)
      if format != "1" { try expectCopyOfFormat1(comment) }

      try sandbox.start()
      #expect(try sandbox.sql("PRAGMA user_version") == "3", comment)
      #expect(try sandbox.sql(Self.everything) == original, comment)
      try expectCopyOfFormat1(comment)
      try sandbox.send(["action": "undo"])
      try sandbox.daemon.stop()

      guard !wasHit else { continue }
      #expect(number > 1, "No call was made to fail.")
      return print("\(fault) at each of \(number - 1) calls of \(call)")
    }
  }

  /// Runs the daemon until it is ready or has been killed, and says whether the fault came about.
  private func launch(injecting fault: String, into call: String) throws -> Bool {
    let tracer = try sandbox.spawn([
      "strace", "-o", "trace", "-e", "trace=\(call)", "-e", "inject=\(fault)",
      "sh", "-c", "echo $$ >pid; exec vigild",
    ])
    try eventually { tracer.hasExited || tracer.errors.contains("is listening") }
    guard !tracer.hasExited else { return true }
    try sandbox.shell("kill -KILL $(cat pid)")
    try tracer.wait()
    return try sandbox.read("trace").contains("INJECTED")
  }

  private func expectCopyOfFormat1(_ comment: Comment) throws {
    let name = try #require(sandbox.backups.first { $0.hasSuffix("-format1.db") }, comment)
    let rows = try sandbox.sql(Self.everything, in: "\(sandbox.backupFolder)/\(name)")
    #expect(rows == original, comment)
  }
}
