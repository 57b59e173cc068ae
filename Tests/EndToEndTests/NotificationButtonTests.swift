import Core
import Harness
import Testing

/// The buttons on a notification, pressed in a real notification server.
struct NotificationButtonTests {
  let sandbox: Sandbox
  let desktop: Desktop

  init() throws {
    sandbox = try Sandbox()
    desktop = try Desktop(sandbox)
  }

  @Test func oneMoreHourClosesTheAlertAndLeavesTheFastAlone() throws {
    try sandbox.startFastPastItsGoal()
    let before = try sandbox.get("/timers/fast")

    try desktop.press("One more hour")

    try sandbox.waitForSnooze()
    try eventually(equals: 0) { try desktop.onScreen }
    #expect(try sandbox.get("/timers/fast") == before)
  }

  @Test func takeItBackReopensAFastThatEndedEarly() throws {
    try sandbox.send(["action": "start", "at": .secondsAgo(3600)])
    try sandbox.send(["action": "finish", "offerUndo": true])

    try desktop.press("Take it back")

    try sandbox.waitFor("/timers/fast/phase", toBe: "running")
    let history = try sandbox.get("/history")
    #expect(history == [:])
    try eventually(equals: 0) { try desktop.onScreen }
  }

  @Test func takeItBackKeepsTheFastsNote() throws {
    try sandbox.send(["action": "start", "at": .secondsAgo(3600)])
    try sandbox.send(["action": "finish", "note": "Slept well", "offerUndo": true])
    try desktop.press("Take it back")
    try sandbox.waitFor("/timers/fast/phase", toBe: "running")

    try sandbox.ctl("stop")

    #expect(try sandbox.records("/history").map { $0["note"] } == ["Slept well"])
  }

  @Test func aClickOnTheGoalAlertIsOneMoreHourAndNeverFinish() throws {
    try sandbox.startFastPastItsGoal()

    try desktop.click()

    try sandbox.waitForSnooze()
    #expect(try sandbox.get("/timers/fast/phase") == "running")
  }

  @Test func aClickOnTheOfferTakesAFinishBack() throws {
    try sandbox.send(["action": "start"])
    try sandbox.send(["action": "finish", "offerUndo": true])

    try desktop.click()

    try sandbox.waitFor("/timers/fast/phase", toBe: "running")
  }

  @Test func theCommandInAnAlertWorksInAShell() throws {
    let name = "it's $(tea)"
    try sandbox.send(["action": "start", "timer": name.json, "goal": 1, "overrun": true])
    try eventually(equals: 1) { desktop.shown.count }
    let quoted = desktop.shown[0].split(separator: "&quot;")
    try #require(quoted.count > 2)

    try sandbox.shell(String(quoted[1]))

    try sandbox.waitFor("/timers/\(name)/phase", toBe: "finished")
  }

  @Test func finishEndsAFastWhoseGoalWasMovedIntoThePast() throws {
    try sandbox.send(["action": "start", "at": .secondsAgo(3600)])
    try sandbox.send(["action": "adjust", "goal": "30m"])

    try desktop.press("Finish")

    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
  }

  @Test func aFastThatWasExtendedAndReopenedAlertsAgain() throws {
    try sandbox.startFastPastItsGoal()
    try eventually(equals: 1) { try desktop.onScreen }
    try sandbox.send(["action": "adjust", "goal": "2h"])
    try eventually(equals: 0) { try desktop.onScreen }
    try sandbox.send(["action": "finish", "offerUndo": true])
    try desktop.press("Take it back")
    try sandbox.waitFor("/timers/fast/phase", toBe: "running")
    try eventually(equals: 0) { try desktop.onScreen }

    try sandbox.send(["action": "adjust", "goal": "30m"])
    try desktop.press("Finish")

    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
  }

  @Test func anOldAlertIsClosedAndCannotTouchANewerFast() throws {
    try sandbox.startFastPastItsGoal()
    try eventually(equals: 1) { try desktop.onScreen }
    try sandbox.send(["batch": [["action": "reset"], ["action": "start"]]])
    try eventually(equals: 0) { try desktop.onScreen }

    try sandbox.run(["dunstctl", "history-pop"])
    try desktop.press("Finish")

    let firstAlert = try #require(try desktop.settled().first)
    #expect(firstAlert.contains("Fasting goal reached"))
    let phase = try sandbox.get("/timers/fast/phase")
    #expect(phase == "running")
  }

  @Test func aDueTodoComesBackAfterLaterAndIsCompletedByDone() throws {
    try sandbox.configure("[reminders]\nlater = 1s")
    try sandbox.send(["action": "todo.add", "text": "R&D <draft>", "due": .secondsFromNow(1)])

    try desktop.press("Later")
    try eventually(equals: 2) { desktop.shown.count }
    try desktop.press("Done")

    try eventually(equals: true) { try sandbox.records("/todos").first?["completed"].bool }
    // A summary is never markup, so it is not escaped.
    #expect(desktop.shown[0].contains("summary: 'R&D <draft>'"))
  }
}
