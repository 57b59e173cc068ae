import Core
import Harness
import Posix
import Testing

/// The daemon with the real libraries of older systems, which `scripts/fetch-conda` brings.
@Suite(.needsOldLibraries)
struct OldLibraryTests {
  private static let oldest = Project.root + "/.build/conda/oldest"
  private static let tooOld = Project.root + "/.build/conda/too-old"

  @Test(arguments: WebDAVServer.Kind.allCases)
  func theOldestLibrariesStoreBackUpAndUpload(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    let sandbox = try server.newMachine()
    try sandbox.daemon.stop()
    try sandbox.installRelease1Database()
    try sandbox.start(under: Self.using(Self.oldest))

    try sandbox.addTodo("salt")
    try sandbox.ctl("cloud", "store")
    try sandbox.ctl("undo")
    try sandbox.send(["action": "purge", "confirm": true])

    #expect(try server.copies().count == 1)
    #expect(try sandbox.backups.count == 1)
    let mappings = try Project.text("/proc/\(sandbox.daemon.id)/maps")
    #expect(mappings.contains("oldest/lib/libcurl.so"))
    #expect(mappings.contains("oldest/lib/libsqlite3.so"))
  }

  @Test func theSourceNamesNothingThatTheOldestHeadersLack() throws {
    let missing = try Sandbox(starts: false).shell(
      """
      names() { grep -rhoE '\\b(CURL[A-Z]*_[A-Z0-9_]+|sqlite3_[a-z0-9_]+)' "$@" | sort -u; }
      comm -23 <(names '\(Project.root)/Sources') <(names '\(Self.oldest)/include')
      """)
    // That one is only defined, to quieten newer headers.
    #expect(missing.lines == ["CURL_DISABLE_DEPRECATION"])
  }

  @Test func anOlderSQLiteIsNamedAndNotTakenForDamage() throws {
    let sandbox = try Sandbox()
    try sandbox.addTodo("salt")
    try sandbox.daemon.stop()
    let expected = "this system's SQLite, 3.26.0, is too old. Vigil needs 3.27 or later"

    for option in ["--backups", "--restore", "--new"] {
      let errors = try sandbox.run(Self.using(Self.tooOld) + ["vigild", option], status: 1).errors
      #expect(errors.contains(expected), "\(option)")
    }
    try sandbox.start(under: Self.using(Self.tooOld))
    #expect(try sandbox.ctl("status", status: 1).errors.contains(expected))
    #expect(try sandbox.ctl("doctor", status: 1).output.contains(expected))

    try sandbox.restart()
    #expect(try sandbox.todoTexts == ["salt"])
  }

  private static func using(_ prefix: String) -> [String] {
    ["env", "LD_LIBRARY_PATH=\(prefix)/lib"]
  }
}
