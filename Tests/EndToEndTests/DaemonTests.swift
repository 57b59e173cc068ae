import Core
import Harness
import Posix
import Testing

/// How the daemon starts, reloads and ends.
struct DaemonTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func everythingThatItCreatesIsPrivate() throws {
    try sandbox.send(["action": "start"])
    // A backup's draft may go while find is looking.
    let search = "find run/vigil .local/share/vigil -ignore_readdir_race -perm /077"
    let openToOthers = try sandbox.shell(search).lines
    #expect(openToOthers == [])
  }

  @Test func sigtermEndsItCleanly() throws {
    try sandbox.send(["action": "start"])
    let status = try sandbox.daemon.stop()
    #expect(status == 0)
    #expect(!Files.exists(sandbox.socket))
  }

  @Test(arguments: [
    ("XDG_DATA_HOME", "already listening"),
    ("VIGIL_SOCKET", "another vigild is using it"),
  ])
  func aSecondDaemonThatSharesTheSocketOrTheDatabaseLeavesTheFirstAlone(
    variable: String, message: String
  ) throws {
    let second = try sandbox.run(["env", "\(variable)=\(sandbox.root)/other", "vigild"], status: 1)

    #expect(second.errors.contains(message))
    let reply = try sandbox.send(["action": "start"])
    #expect(reply["rev"] == 1)
  }

  @Test func aFileThatIsNotASocketIsNotReplaced() throws {
    try sandbox.write("mine", to: "file")

    let daemon = try sandbox.run(["env", "VIGIL_SOCKET=\(sandbox.root)/file", "vigild"], status: 1)

    #expect(daemon.errors.contains("is not a socket"))
    let content = try sandbox.read("file")
    #expect(content == "mine")
  }

  @Test func aReloadWithAMistakeKeepsTheLastGoodSettings() throws {
    try sandbox.configure("[fast]\ngoal = 18h\n[display]\nclock = 12")
    try sandbox.configure("[fast]\ngoal = 20h\ngaol = 1h")

    let goal = try sandbox.get("/timers/fast/goal")
    #expect(goal.int == 18 * 3600)
    let report = try sandbox.ctl("doctor", status: 1).output
    #expect(report.contains(#"line 3: There is no key "gaol". The nearest is "goal"."#))
  }
}
