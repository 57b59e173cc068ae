import Harness
import Testing

/// `ctl export --output`, as a backup job runs it.
struct ExportFileTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.addTodo("Buy salt")
    try sandbox.ctl("export", "--output", "vigil.json")
  }

  @Test func theFileIsPrivate() throws {
    #expect(try sandbox.shell("stat -c %a vigil.json").lines == ["600"])
  }

  @Test func theNextExportReplacesIt() throws {
    try sandbox.addTodo("Later")
    try sandbox.ctl("export", "--output", "vigil.json")
    #expect(try sandbox.read("vigil.json") == sandbox.ctl("export").output)
  }

  @Test func anExportThatFailsLeavesIt() throws {
    try sandbox.daemon.stop()
    try sandbox.ctl("export", "--output", "vigil.json", status: 3)
    #expect(try sandbox.read("vigil.json").contains("Buy salt"))
  }

  @Test func whatIsNoFileIsLeftAlone() throws {
    try sandbox.shell("mkfifo pipe")
    #expect(try sandbox.ctl("export", "-o", "pipe", status: 1).errors.contains("not a file"))
  }
}
