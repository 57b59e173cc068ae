import Core
import Glibc
import Harness
import Host
import Testing

/// Each alert is shown once, whatever happens to the daemon, the bus or the notification server.
struct NotificationTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aGoalThatPassedWhileTheDaemonWasDownAlertsOnce() throws {
    let desktop = try Desktop(sandbox)
    let goal = 3
    let reply = try sandbox.send(["action": "start", "goal": goal.json])
    let start = try Instant(json: reply["result"]["start"])
    try sandbox.daemon.stop(SIGKILL)
    try eventually { Instant.now.seconds > start.seconds + goal }

    try sandbox.start()

    try expectOneGoalAlert(on: desktop)
  }

  @Test func neitherACrashNorAnUndoneFinishRepeatsAnAlert() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.startFastPastItsGoal()
    try expectOneGoalAlert(on: desktop)

    try sandbox.restart(SIGKILL)
    try sandbox.send(["action": "finish"])
    try sandbox.send(["action": "undo"])

    try expectOneGoalAlert(on: desktop)
  }

  @Test func anAlertWaitsForTheBusAndTheServerUnlessItsTimerEnds() throws {
    let desktop = try Desktop(sandbox, startsBus: false, startsServer: false)
    try sandbox.startFastPastItsGoal()
    try sandbox.send(["action": "reset"])
    try sandbox.startFastPastItsGoal()

    try desktop.startBus()
    try eventually { try sandbox.health["notifications"]["error"].string != nil }
    try desktop.startServer()

    try expectOneGoalAlert(on: desktop)
  }

  @Test func aNewBusIsFoundAndRepeatsNothingThatWasDismissed() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.startFastPastItsGoal()
    try expectOneGoalAlert(on: desktop)
    try sandbox.run(["dunstctl", "close-all"])
    try sandbox.waitForNotices(0)

    try desktop.startBus()
    try desktop.startServer()

    try expectOneGoalAlert(on: desktop)
  }

  @Test func anAlertThatIsWithdrawnAsItGoesOutIsNotLeftOnTheScreen() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.hook("goalReached", #"echo '{"action":"finish"}'"#)

    for _ in 0..<20 {
      try sandbox.send(["action": "start", "goal": 1, "at": .secondsAgo(2)])
      try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
      try sandbox.send(["action": "history.remove", "id": "last"])
    }

    try sandbox.waitForNotices(0)
    try eventually(equals: 0) { try desktop.onScreen }
  }

  @Test func aServerThatHangsAndRestartsStallsNothingAndDoublesNothing() throws {
    let desktop = try Desktop(sandbox)
    try desktop.server.signal(SIGSTOP)
    try sandbox.startFastPastItsGoal()
    try sandbox.send(["action": "todo.add", "text": "still served"])

    try desktop.server.stop(SIGKILL)
    try desktop.startServer()

    try expectOneGoalAlert(on: desktop)
  }

  @Test(arguments: [("full", "body: 'R&amp;D &lt;b&gt; 1s'"), ("no", "body: 'R&D <b> 1s'")])
  func theBodyIsEscapedOnlyForMarkup(markup: String, body: String) throws {
    let desktop = try Desktop(sandbox, startsServer: false)
    try desktop.startServer(markup: markup)
    try sandbox.configure("[notifications]\nbody = {timer} {goal}\nurgency = critical")

    try sandbox.send(["action": "start", "timer": "R&D <b>", "goal": 1])

    try eventually(equals: 1) { desktop.shown.count }
    let alert = desktop.shown[0]
    #expect(alert.contains(body))
    #expect(alert.contains("CRITICAL"))
  }

  private func expectOneGoalAlert(
    on desktop: Desktop, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let alerts = try desktop.settled()
    try #require(alerts.count == 1, "\(alerts)", sourceLocation: sourceLocation)
    #expect(alerts[0].contains("Fasting goal reached"), sourceLocation: sourceLocation)
  }
}
