import Core
import Harness
import Testing

/// A refusal says which request would help, and each client words that for itself.
struct HintTests {
  @Test func aHintCanBeSentAsItIs() throws {
    let sandbox = try Sandbox()
    try sandbox.ctl("start")

    let reply = try sandbox.connect().pipeline([["action": "start"]])[0]
    try sandbox.send(reply["error"]["hint"])

    #expect(reply["error"]["hint"] == ["action": "finish"])
    #expect(reply["error"]["message"].string?.contains("ctl") == false)
    #expect(try sandbox.get("/timers/fast/phase") == "finished")
  }

  @Test(arguments: [
    ("ctl start; ctl start", #""ctl stop" ends it"#),
    ("ctl timer tea 4m; ctl stop", #""ctl stop tea" ends tea."#),
    ("ctl timer 'a;b' 4m; ctl pause; ctl start 'a;b'", #""ctl resume 'a;b'" goes on with it."#),
    ("ctl start 30h ago; ctl start", #""ctl stop +16h" says how long it lasted."#),
    (
      "ctl start; ctl timer tea 4m; ctl stop tae || exit 1",
      #""tea". "ctl stop tea" ends that one."#
    ),
    ("ctl pomodoro; ctl pomodoro skip; ctl stop pomodoro", #""ctl pomodoro" starts a round."#),
    (
      "ctl pomodoro; ctl cancel pomodoro; ctl send share timer=pomodoro",
      #""ctl pomodoro" starts a round."#
    ),
    ("ctl sync now", #""ctl sync setup TARGET" begins on the first machine."#),
    ("ctl start; echo '{\"action\":\"start\"}' | ctl send -", #""ctl cancel" discards it."#),
  ])
  func ctlWordsHintsAsCommands(script: String, sentence: String) throws {
    #expect(try Sandbox().shell(script, status: 1).errors.contains(sentence))
  }

  @Test func coreNamesNoClient() throws {
    let sandbox = try Sandbox(starts: false)
    let search = try sandbox.run(
      ["grep", "-rnw", "ctl", Project.root + "/Sources/Core", Project.root + "/Sources/Engine"],
      status: 1)
    #expect(search.output == "")
  }
}
