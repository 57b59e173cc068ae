import Core
import Harness
import Testing

/// A hook may answer a change by printing actions.
struct HookAnswerTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func anAnswerIsUndoneWithItsAction() throws {
    try sandbox.hook(
      "finish.d/note",
      """
      echo chatter
      echo '{"action":"todo.add","text":"eat"}'
      """)
    try sandbox.send(["action": "start"])
    let before = try sandbox.get("")
    try sandbox.send(["action": "save"])
    try eventually(equals: 3) { try sandbox.rev }

    try sandbox.send(["action": "undo"])

    let after = try sandbox.get("")
    #expect(after == before)
  }

  @Test func anAnswerToAnActionThatWasUndoneIsLeftOut() throws {
    try sandbox.hook(
      "start",
      """
      until [ -e release ]; do sleep 0.02; done
      echo '{"action":"todo.add","text":"late"}'
      """)
    try sandbox.send(["action": "start"])
    try sandbox.send(["action": "undo"])

    try sandbox.write("", to: "release")

    try eventually(contains: "has been undone") { try sandbox.daemon.errors }
    let state = try sandbox.get("")
    #expect(state == State().json)
  }

  @Test func aChainEndsAfterFiveRounds() throws {
    try sandbox.hook("todo.add", #"echo '{"action":"todo.add","text":"again"}'"#)

    try sandbox.send(["action": "todo.add", "text": "first"])

    try eventually(contains: "cut after 5 rounds") { try sandbox.daemon.errors }
    let todos = try sandbox.records("/todos")
    #expect(todos.count == 6)
  }

  @Test(arguments: [
    #"for _ in 1 2 3 4 5; do echo '{"action":"todo.add","text":"again"}'; done"#,
    #"a='{"action":"todo.add","text":"again"}'; for _ in 1 2 3 4 5; do echo "{\"batch\":[$a,$a]}"; done"#,
  ])
  func aChainThatMultipliesIsCutAndUndoneAsOne(script: String) throws {
    try sandbox.send(["action": "entry.add", "text": "earlier"])
    try sandbox.hook("todo.add", script)

    try sandbox.send(["action": "todo.add", "text": "first"])

    try eventually(contains: "cut after 500 actions") { try sandbox.daemon.errors }
    let todos = try sandbox.records("/todos")
    #expect(todos.count <= 1 + 10 + 500)
    try sandbox.ctl("undo", "2")
    let state = try sandbox.get("")
    #expect(state == State().json)
  }

  @Test func theShippedHooksWork() throws {
    sandbox.environment["POMODORO_BREAK"] = "1s"
    // The sound hook finds this stand-in for a player on the daemon's PATH.
    sandbox.environment["PATH"] = sandbox.root + ":" + (sandbox.environment["PATH"] ?? "")
    try sandbox.write("#!/bin/sh\necho \"$1\" >>played\n", to: "pw-play")
    try sandbox.restart()
    for name in ["sound", "pomodoro"] {
      let hook = try Project.text("share/hooks/" + name)
      try sandbox.write(hook, to: ".config/vigil/hooks/goalReached.d/" + name)
    }

    try sandbox.send(["action": "start", "timer": "work", "goal": 1])

    // This many rounds would be cut short if each counted as an answer to the one before.
    try eventually { try sandbox.records("/history").count >= 7 }
    let timers = try sandbox.records("/history").prefix(3).map { $0["timer"] }
    #expect(timers == ["work", "break", "work"])
    let played = try sandbox.read("played")
    #expect(played.contains(".oga"))
  }
}
