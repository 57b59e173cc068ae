import Core
import Harness
import Testing

/// A plan that is changed on two machines which have not heard of each other.
struct SyncPlanTests {
  let machines: Machines
  var a: Sandbox { machines.a }
  var b: Sandbox { machines.b }

  init() throws {
    machines = try Machines.joined()
    try a.shell("ctl plan mon-wed 16h; ctl rest 2999-01-01 to 2999-01-05")
    try machines.exchange()
  }

  private var plan: PlanOverview {
    get throws { try PlanOverview(json: machines.agreed { try $0.connect().query("plan") }) }
  }

  private var hours: [Int] {
    get throws { try plan.weeks[0].days.compactMap(\.plan.goal).map { $0 / Length.hour } }
  }

  @Test func eachDayHasTheLaterChangeAndNothingIsAConflict() throws {
    try a.ctl("plan", "mon,tue", "18h")
    try b.ctl("plan", "tue,wed", "20h")
    try machines.exchange()
    #expect(try hours == [18, 20, 20])
    #expect(try machines.conflictReasons == [])
  }

  @Test func eachMachineTakesItsOwnDateOutOfAHoliday() throws {
    try a.ctl("rest", "rm", "2999-01-01")
    try b.ctl("rest", "rm", "2999-01-05")
    try machines.exchange()
    #expect(try plan.rest.map(\.days) == [Day("2999-01-02")...Day("2999-01-04")])
  }

  @Test func aDateThatBothAddedIsRemovedAtOnce() throws {
    for machine in machines.both {
      try machine.ctl("rest", "2999-02-01")
    }
    try machines.exchange()
    try a.ctl("rest", "rm", "2999-02-01")
    try machines.exchange()
    #expect(try plan.rest.count == 1)
  }

  @Test func turningItOffAndUndoingThatTravel() throws {
    try b.ctl("plan", "off")
    try machines.exchange()
    #expect(try hours == [])
    try b.ctl("undo")
    try machines.exchange()
    #expect(try hours == [16, 16, 16])
  }
}
