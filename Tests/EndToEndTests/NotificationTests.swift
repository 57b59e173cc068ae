import Client
import Core
import Glibc
import Harness
import Host
import Posix
import Testing

struct NotificationTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func startPastGoal() throws {
    try sandbox.send(["action": "start", "goal": "1h", "at": (Instant.now + -3601).json])
    try eventually { try sandbox.get("/timers/fast/goalReached") == true }
  }

  @Test func aGoalThatPassedWhileTheDaemonWasDownAlertsOnce() throws {
    let desktop = try Desktop(sandbox)
    let start = try Instant(json: sandbox.send(["action": "start", "goal": 3])["result"]["start"])
    try sandbox.daemon.stop(SIGKILL)
    try eventually { Instant.now > start + 3 }
    try sandbox.start()
    #expect(try desktop.settled().count == 1)
    try sandbox.restart(SIGKILL)
    for action in ["finish", "undo"] { try sandbox.send(["action": action.json]) }
    #expect(
      try desktop.settled().map { $0.contains("Fasting goal reached") } == [true],
      "\(desktop.shown)")
  }

  @Test func anAlertWaitsForTheBusAndTheServerUnlessItsTimerEnds() throws {
    let desktop = try Desktop(sandbox, startsBus: false, startsServer: false)
    try startPastGoal()
    try sandbox.send(["action": "reset"])
    try startPastGoal()
    try desktop.startBus()
    try eventually { try sandbox.connect().query("health")["notifications"]["error"].string != nil }
    try desktop.startServer()
    #expect(try desktop.settled().count == 1)
    try desktop.startBus()
    try desktop.startServer()
    #expect(try desktop.settled().count == 1)
  }

  @Test func aServerThatHangsAndRestartsStallsNothingAndDoublesNothing() throws {
    let desktop = try Desktop(sandbox)
    try desktop.server.signal(SIGSTOP)
    try startPastGoal()
    try sandbox.send(["action": "todo.add", "text": "still served"])
    try desktop.server.stop(SIGKILL)
    try desktop.startServer()
    #expect(try desktop.settled().count == 1)
  }

  @Test func buttonsExtendFinishAndTakeBack() throws {
    let desktop = try Desktop(sandbox)
    try startPastGoal()
    try desktop.press("One more hour")
    try eventually { try sandbox.get("/timers/fast/goal") == 7200 && desktop.onScreen == 0 }
    try sandbox.send(["action": "finish", "offerUndo": true])
    try desktop.press("Take it back")
    try eventually {
      try sandbox.get("/timers/fast/phase") == "running" && sandbox.get("/history") == [:]
        && desktop.onScreen == 0
    }
    try sandbox.send(["action": "adjust", "goal": "30m"])
    try desktop.press("Finish")
    try eventually { try sandbox.get("/timers/fast/phase") == "finished" }
  }

  @Test func anOldAlertIsClosedAndCannotTouchANewerFast() throws {
    let desktop = try Desktop(sandbox)
    try startPastGoal()
    try eventually { try desktop.onScreen == 1 }
    try sandbox.send(["batch": [["action": "reset"], ["action": "start"]]])
    try eventually { try desktop.onScreen == 0 }
    try sandbox.run(["dunstctl", "history-pop"])
    try desktop.press("Finish")
    #expect(try desktop.settled().count >= 1 && sandbox.get("/timers/fast/phase") == "running")
  }

  @Test func aDueTodoHasDoneAndLater() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.configure("[reminders]\nlater = 1s")
    try sandbox.send(["action": "todo.add", "text": "R&D <draft>", "due": (Instant.now + 1).json])
    try desktop.press("Later")
    try eventually { desktop.shown.count == 2 }
    try desktop.press("Done")
    try eventually { try sandbox.get("/todos").object?.values[0]["completed"] == true }
    #expect(desktop.shown[0].contains("summary: 'R&D <draft>'"))
  }

  @Test(arguments: [("full", "body: 'R&amp;D &lt;b&gt; 1s'"), ("no", "body: 'R&D <b> 1s'")])
  func theBodyIsEscapedOnlyForMarkup(markup: String, body: String) throws {
    let desktop = try Desktop(sandbox, startsServer: false)
    try desktop.startServer(markup: markup)
    try sandbox.configure("[notifications]\nbody = {timer} {goal}\nurgency = critical")
    try sandbox.send(["action": "start", "timer": "R&D <b>", "goal": 1])
    try eventually { desktop.shown.count == 1 }
    #expect(desktop.shown[0].contains(body) && desktop.shown[0].contains("CRITICAL"))
  }
}
