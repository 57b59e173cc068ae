import Core
import Harness
import Testing

/// What goes on, and what stands still, between a daemon's end and the next launch.
struct ShutdownTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: [true, false])
  func aPomodoroStandsStillOnlyWhileTheMachineIsOff(wasOff: Bool) throws {
    try sandbox.shell("ctl pomodoro; ctl send adjust timer=pomodoro start='20m ago'; ctl start")
    try sandbox.daemon.stop()
    let boot = wasOff ? #".boot = "earlier""# : "."
    try sandbox.shell(
      """
      cd \(sandbox.data)
      jq '\(boot) | .at |= (fromdate - 600 | todate)' shutdown.json >edited
      mv edited shutdown.json
      """)

    try sandbox.start()

    let paused = try sandbox.get("/timers/pomodoro")["paused"].int ?? 0
    #expect(wasOff ? paused >= 600 : paused == 0)
    #expect(try sandbox.get("/timers/fast")["paused"] == .null)
  }

  @Test func hooksThatWereWaitingRunAfterTheNextLaunch() throws {
    try sandbox.hook("todo.add", "echo >>~/begun; exec sleep 20")
    for number in 1...3 {
      try sandbox.addTodo("\(number)")
    }
    try eventually { try sandbox.read("begun").count == 1 }
    try sandbox.daemon.stop()
    try sandbox.hook("todo.add", #"jq -c '{action: "entry.add", text: .action.text}'"#)

    try sandbox.start()

    try eventually(equals: ["2", "3"]) {
      Set(try sandbox.records("/entries").compactMap { $0["text"].string })
    }
  }
}
