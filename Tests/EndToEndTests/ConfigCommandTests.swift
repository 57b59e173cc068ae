import Core
import Harness
import Testing

struct ConfigCommandTests {
  private static let path: String = ".config/vigil/config.ini"

  @Test func aNewValueAppliesToTheNextCommand() throws {
    let sandbox = try Sandbox()
    #expect(try sandbox.ctl("config", "get", "fast.goal").output == "16h\n")
    let reply = try sandbox.shell("ctl config set fast.goal 18:6 >/dev/null; ctl start --json").json
    #expect(reply["result"]["goal"] == 64800)
    #expect(try sandbox.ctl("config", "get", "fast.goal").output == "18:6\n")
  }

  @Test(arguments: [
    ("fast.goal soon", "not a duration"), ("fast.gaol 18h", #"The nearest is "fast.goal""#),
    ("goal 18h", "Write fast.goal"),
  ])
  func aMistakeLeavesTheFileAlone(typed: String, reason: String) throws {
    let sandbox = try Sandbox(config: "# mine\n", starts: false)
    let errors = try sandbox.run(["ctl", "config", "set"] + typed.words, status: 1).errors
    #expect(errors.contains(reason))
    #expect(try sandbox.read(Self.path) == "# mine\n")
  }

  @Test(arguments: ["get fast.goal", "set fast.goal 16h"])
  func aGoalThatDoesNotApplySaysWhichDoes(typed: String) throws {
    let sandbox = try Sandbox()
    #expect(try sandbox.ctl("config", "get", "fast.goal").errors == "")
    try sandbox.ctl("goal", "18h")
    #expect(try sandbox.run(["ctl", "config"] + typed.words).errors.contains("The goal is 18h"))
  }

  @Test func aLinkedFileStaysLinkedAndKeepsItsPermissions() throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.write("[fast]\ngoal = 16h\n", to: "dotfiles/vigil.ini")
    try sandbox.shell(
      "chmod 640 dotfiles/vigil.ini; mkdir -p .config/vigil; ln -s ~/dotfiles/vigil.ini \(Self.path)"
    )

    try sandbox.ctl("config", "set", "fast.goal", "18h")

    #expect(try sandbox.read("dotfiles/vigil.ini") == "[fast]\ngoal = 18h\n")
    #expect(try sandbox.shell("stat -c %a dotfiles/vigil.ini").output == "640\n")
  }

  @Test func changesMadeAtOnceAreAllKept() throws {
    let sandbox = try Sandbox(starts: false)
    let days = Day.weekdays.joined(separator: " ")
    try sandbox.shell("for day in \(days); do ctl config set fast.$day 18h & done; wait")
    #expect(try sandbox.read(Self.path).lines.count { $0.hasSuffix("= 18h") } == 7)
  }

  @Test func onlyGetShowsASecret() throws {
    let sandbox = try Sandbox(starts: false)
    let shown = try sandbox.shell(
      "ctl config set cloud.password -hunter2; ctl config; ctl config --json"
    ).output
    #expect(!shown.contains("hunter2"))
    #expect(try sandbox.ctl("config", "get", "cloud.password").output == "-hunter2\n")
  }

  @Test func aSecretMakesTheFilePrivate() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 18h", starts: false)
    try sandbox.shell("chmod 644 \(Self.path)")

    let errors = try sandbox.ctl("config", "set", "phone.token", input: "tk_1\n").errors

    #expect(errors.contains("only you can read it"))
    #expect(try sandbox.shell("stat -c %a \(Self.path)").output == "600\n")
    #expect(try sandbox.ctl("config", "get", "phone.token").output == "tk_1\n")
  }

  @Test func unsetLeavesNoSecretInAComment() throws {
    let sandbox = try Sandbox(config: "[phone]\ntoken = tk_1  ; from the server\n", starts: false)
    try sandbox.ctl("config", "unset", "phone.token")
    #expect(try sandbox.read(Self.path) == "[phone]\n;token =  ; from the server\n")
  }

  @Test func theDaemonMakesFilesWithSecretsPrivate() throws {
    let sandbox = try Sandbox(
      config: "[phone]\ntoken = tk_1\n[sync]\npassword_file = ~/secret", starts: false)
    try sandbox.shell("echo pw >secret; chmod 644 secret \(Self.path)")

    try sandbox.start()

    #expect(try sandbox.shell("stat -c %a secret \(Self.path)").output == "600\n600\n")
  }

  @Test func editOpensTheFileAndReportsAMistake() throws {
    let sandbox = try Sandbox(starts: false)
    sandbox.environment["EDITOR"] = "sed -i 's/^;goal = 16h/goal = soon/'"
    let errors = try sandbox.ctl("config", "edit", status: 1).errors
    #expect(errors.contains(#"goal: "soon" is not a duration"#))
    #expect(try sandbox.ctl("config", "path").output == "\(sandbox.root)/\(Self.path)\n")
  }
}
