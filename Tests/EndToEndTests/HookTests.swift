import Client
import Core
import Harness
import Posix
import Testing

struct HookTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func aHookGetsTheChangeAndItsAnswerIsUndoneWithIt() throws {
    try sandbox.hook(
      "finish.d/note",
      #"cat >input; ls /proc/$$/fd >descriptors; echo chatter; echo '{"action":"todo.add","text":"eat"}'"#
    )
    try sandbox.send(["action": "start"])
    let before = try sandbox.get("")
    try sandbox.send(["action": "save", "note": "$(touch pwned)"])
    try eventually { try sandbox.rev == 3 }
    let input = try JSON(parsing: sandbox.read("input"))
    #expect(
      input["cause"] == "save" && input["rev"] == 2 && input["action"]["note"] == "$(touch pwned)"
        && input["patch"].array?.isEmpty == false)
    // The shell keeps its script, and its saved output, at 10 and above.
    #expect(
      try sandbox.read("descriptors").words.filter { $0.count == 1 } == ["0", "1", "2"]
        && !Files.exists(sandbox.root + "/pwned"))
    try sandbox.send(["action": "undo"])
    #expect(try sandbox.get("") == before)
  }

  @Test func anAnswerToAnActionThatWasUndoneIsLeftOut() throws {
    try sandbox.hook(
      "start",
      #"until [ -e release ]; do sleep 0.02; done; echo '{"action":"todo.add","text":"late"}'"#)
    for action in ["start", "undo"] { try sandbox.send(["action": action.json]) }
    try sandbox.write("", to: "release")
    try eventually { try sandbox.daemon.errors.contains("has been undone") }
    #expect(try sandbox.get("") == State().json)
  }

  @Test func aChainEndsAfterFiveRounds() throws {
    try sandbox.hook("todo.add", #"echo '{"action":"todo.add","text":"again"}'"#)
    try sandbox.send(["action": "todo.add", "text": "first"])
    try eventually { try sandbox.daemon.errors.contains("cut after 5 rounds") }
    #expect(try sandbox.get("/todos").object?.count == 6)
  }

  @Test func badHooksHoldUpNothingAndShowInDoctor() throws {
    try sandbox.hook("todo.add.d/slow", "until [ -e release ]; do sleep 0.05; done")
    try sandbox.hook("todo.add.d/flood", "exec yes")
    try sandbox.hook("todo.add.d/crash", "echo oh no >&2; kill -SEGV $$")
    try sandbox.hook("start", "touch started")
    // The first change makes a backup, whose descriptor SQLite may keep for the next.
    try sandbox.send(["action": "tag.add", "name": "first"])
    try eventually {
      try sandbox.daemon.figure("Threads") == 1
        && !sandbox.connect().query("health")["database"]["lastBackup"].isNull
    }
    let descriptors = try sandbox.daemon.descriptorCount
    for _ in 1...12 {
      try sandbox.send(["action": "todo.add", "text": String(repeating: "x", count: 100_000).json])
    }
    try sandbox.send(["action": "start"])
    try eventually {
      try Files.exists(sandbox.root + "/started")
        && sandbox.connect().query("health")["hookFailures"].array?.count == 2
    }
    let report = try sandbox.ctl("doctor", status: 1).output
    #expect(report.contains("signal 11. It said: oh no") && report.contains("more than 1 MiB"))
    try sandbox.write("", to: "release")
    let id = try sandbox.daemon.id
    try eventually {
      try sandbox.shell("grep -ls '^PPid:.\(id)$' /proc/[0-9]*/status || :").output == ""
    }
    try eventually { try sandbox.daemon.descriptorCount <= descriptors }
  }

  @Test func theShippedHooksWork() throws {
    sandbox.environment["POMODORO_BREAK"] = "1s"
    sandbox.environment["PATH"]? += ":" + sandbox.root
    try sandbox.restart()
    try sandbox.write("#!/bin/sh\necho \"$1\" >>played\n", to: "pw-play")
    for name in ["sound", "pomodoro"] {
      try sandbox.write(
        Project.text("share/hooks/" + name), to: ".config/vigil/hooks/goalReached.d/" + name)
    }
    try sandbox.send(["action": "start", "timer": "work", "goal": 1])
    try eventually { try sandbox.get("/history").object?.count ?? 0 >= 7 }
    #expect(
      try sandbox.get("/history").object?.values.prefix(3).map { $0["timer"] } == [
        "work", "break", "work",
      ]
        && sandbox.read("played").contains(".oga"))
  }
}
