import Core
import Glibc
import Harness
import Testing

/// Goal and due alerts stay on the screen until they are answered or no longer apply.
struct LastingAlertTests {
  let sandbox: Sandbox
  let desktop: Desktop

  init() throws {
    sandbox = try Sandbox()
    desktop = try Desktop(sandbox, startsServer: false)
  }

  @Test func theyOutlastTheServersOwnTimeout() throws {
    try desktop.startServer(timeout: "1s")
    try sandbox.startFastPastItsGoal()
    try sandbox.send(["action": "todo.add", "text": "salt", "due": .secondsFromNow(1)])
    try eventually(equals: 2) { try desktop.onScreen }

    // This offer comes later, and leaves its timeout to the server.
    try sandbox.send(["action": "start", "timer": "tea", "goal": "1h"])
    try sandbox.send(["action": "finish", "timer": "tea", "offerUndo": true])
    try eventually(equals: 3) { desktop.shown.count }
    try sandbox.waitForNotices(2)

    #expect(try desktop.onScreen == 2)
    try desktop.press("Finish")
    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
  }

  @Test(arguments: [("1s", "0"), ("default", "1s")])
  func aTimeoutCanBeSet(setting: String, serversTimeout: String) throws {
    try desktop.startServer(timeout: serversTimeout)
    try sandbox.configure("[notifications]\ntimeout = \(setting)")

    try sandbox.startFastPastItsGoal()

    try eventually(equals: 1) { desktop.shown.count }
    try eventually(equals: 0) { try desktop.onScreen }
    try sandbox.waitForNotices(0)
  }

  @Test func theyNameTheDesktopEntry() throws {
    try showGoalAlert()
    #expect(desktop.shown[0].contains("desktop_entry: 'vigil'"))
  }

  @Test(arguments: [SIGTERM, SIGKILL])
  func buttonsWorkAfterARestartAndThereIsNoSecondAlert(signal: Int32) throws {
    try showGoalAlert()

    try sandbox.restart(signal)

    try eventually(equals: 2) { desktop.sentCount }
    #expect(try desktop.onScreen == 1)
    #expect(desktop.shown.count == 1)
    try desktop.press("Finish")
    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
    try eventually(equals: 0) { try desktop.onScreen }
  }

  @Test func anAlertFromTheLastLaunchIsClosedIfItNoLongerApplies() throws {
    try showGoalAlert()
    try desktop.server.signal(SIGSTOP)
    try sandbox.restart()

    try sandbox.send(["action": "finish"])
    try desktop.server.signal(SIGCONT)

    try eventually(equals: 0) { try desktop.onScreen }
  }

  @Test func aDismissedAlertDoesNotComeBackAfterARestart() throws {
    try showGoalAlert()
    try sandbox.run(["dunstctl", "close"])
    try sandbox.waitForNotices(0)

    try sandbox.restart()

    _ = try desktop.settled()
    #expect(try desktop.onScreen == 1, "only the marker")
  }

  @Test(arguments: [false, true])
  func aNewServerShowsWhatIsUnansweredButNotWhatIsOnlyNews(onNewBus: Bool) throws {
    try showGoalAlert()
    try sandbox.send(["action": "start", "timer": "tea", "goal": 1, "at": .secondsAgo(5)])
    try waitUntilOnScreen(2)

    try desktop.server.stop(SIGKILL)
    if onNewBus { try desktop.startBus() }
    try desktop.startServer()

    try sandbox.waitForNotices(1)
    try waitUntilOnScreen(1)
    try desktop.press("Finish")
    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
  }

  @Test func aTimersNextAlertTakesThePlaceOfItsLast() throws {
    try desktop.startServer()
    for count in 1...3 {
      try sandbox.send(["action": "start", "timer": "tea", "goal": 1, "at": .secondsAgo(5)])
      try eventually(equals: count) { desktop.shown.count }
    }
    try waitUntilOnScreen(1)
  }

  /// Dispatch's monitor thread would wake the daemon each second from then on.
  @Test func showingAndAnsweringOneLeavesNoThreadBehind() throws {
    try showGoalAlert()

    try desktop.press("Finish")
    try waitUntilOnScreen(0)

    try eventually(equals: 1) { try sandbox.daemon.figure("Threads") }
  }

  @Test func turningNotificationsOffClosesThem() throws {
    try showGoalAlert()
    try sandbox.configure("[notifications]\nenabled = no")
    try eventually(equals: 0) { try desktop.onScreen }
  }

  private func showGoalAlert() throws {
    try desktop.startServer()
    try sandbox.startFastPastItsGoal()
    try waitUntilOnScreen(1)
  }

  /// Also waits until the daemon has stored that.
  private func waitUntilOnScreen(_ count: Int) throws {
    try eventually(equals: count) { try desktop.onScreen }
    try eventually(equals: 0) { try sandbox.health["notifications"]["waiting"].int }
  }
}
