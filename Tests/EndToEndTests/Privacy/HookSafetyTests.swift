import Harness
import Testing

/// A hook that another user could have changed is not run.
struct HookSafetyTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.hook("start.d/note", "touch ~/ran")
  }

  @Test(arguments: [
    "chmod o+w hooks/start.d/note", "chmod o+w hooks/start.d", "chmod o+w hooks", "chmod o+w .",
    "mkdir -m 777 ~/open; mv hooks/start.d/note ~/open; ln -s ~/open/note hooks/start.d",
  ])
  func oneThatAnyoneCanReplaceIsNamedAndNotRun(opening: String) throws {
    try sandbox.shell("cd .config/vigil; \(opening)")
    #expect(try sandbox.ctl("doctor", status: 1).output.contains("other users can change"))

    try sandbox.ctl("start")

    try eventually(contains: "It is not run") { try sandbox.daemon.errors }
    try sandbox.shell("test ! -e ran")
  }

  @Test func theAdvisedCommandLetsItRun() throws {
    try sandbox.shell("chmod 777 .config/vigil/hooks/start.d/note; ctl start")
    try eventually(contains: "chmod") { try sandbox.daemon.errors }
    let advice = try #require(try sandbox.daemon.errors.lines.first { $0.contains("chmod") })

    try sandbox.shell(String(advice.split(separator: "Run: ")[1]))
    try sandbox.shell("ctl cancel; ctl start")

    try eventually { try sandbox.shell("test -e ran").hasExited }
  }
}
