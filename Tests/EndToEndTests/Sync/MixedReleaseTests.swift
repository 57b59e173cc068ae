import Core
import Harness
import Testing

/// A group in which B still runs 2.0.0. `make test-mixed` builds that release, and runs these.
struct MixedReleaseTests {
  let machines: Machines
  var a: Sandbox { machines.a }
  var b: Sandbox { machines.b }

  init() throws {
    let old = try Sandbox(config: Machines.offline, binaries: Project.release2Binaries)
    machines = try Machines(b: old)
  }

  private func upgrade() throws {
    b.environment["PATH"] = a.environment["PATH"]
    try b.restart()
    try machines.exchange()
  }

  @Test func changesTravelBothWaysAndItIsNamedUntilItsUpgrade() throws {
    try machines.join()
    for number in 1...15 {
      try a.addTodo("New \(number)")
      try b.addTodo("Old \(number)")
      try machines.exchange()
    }
    try a.shell("ctl todo add Undone; ctl sync now; ctl undo")
    try machines.exchange()
    #expect(try machines.values("text", of: "/todos").count == 30)
    #expect(try a.ctl("sync").output.contains("due for an upgrade"))

    try upgrade()

    #expect(try machines.values("text", of: "/todos").count == 30)
    #expect(try !(a.ctl("sync").output + b.ctl("sync").output).contains("due for an upgrade"))
  }

  @Test(arguments: ["true", "ctl send purge confirm=true"])
  func anUndoneImportLeavesItsOwn(afterUndo: String) throws {
    try b.importFasts()
    try a.importFasts()
    try a.shell("ctl undo; \(afterUndo)")
    try machines.join()
    #expect(try b.hoursFasted.count == 5)

    try upgrade()

    #expect(try machines.hoursFasted.count == 5)
  }

  @Test func itsUndoneImportLeavesTheOthersOwn() throws {
    try machines.join()
    try a.importFasts()
    try b.importFasts()
    try b.ctl("undo")
    try machines.exchange()
    #expect(try machines.hoursFasted.count == 5)
  }

  @Test(arguments: [true, false])
  func aCorrectedStartOutlastsAFinish(isCorrectedOnOld: Bool) throws {
    try a.ctl("start", "--at", "10h ago")
    try machines.join()
    try (isCorrectedOnOld ? b : a).ctl("send", "adjust", "start=14h ago")
    try (isCorrectedOnOld ? a : b).ctl("stop")
    try machines.exchange()
    #expect(try machines.hoursFasted == [14])
  }

  @Test func thePlanArrivesWithItsUpgrade() throws {
    try machines.join()
    try a.shell("ctl plan mon-thu 16h 20:00; ctl rest tomorrow")
    try machines.exchange()
    try upgrade()
    #expect(try machines.values("start", of: "/plan") == ["20:00"])
    #expect(try machines.values("day", of: "/restDays").count == 1)
  }

  @Test func aPlanThatItImportedTravelsAfterItsUpgrade() throws {
    let other = try Sandbox()
    try other.ctl("plan", "sun", "36h", "19:00")
    try machines.join()
    try b.importExport(of: other)
    try machines.exchange()
    try upgrade()
    #expect(try machines.values("start", of: "/plan") == ["19:00"])
    #expect(try !(a.ctl("sync").output + b.ctl("sync").output).contains("wait"))
  }

  @Test func itsForgottenStartIsAConflictAfterItsUpgrade() throws {
    try machines.join()
    try b.ctl("start", "--at", "70h ago")
    try a.ctl("start", "--at", "2h ago")
    try machines.exchange()
    try b.ctl("stop")

    try upgrade()

    #expect(try machines.hoursFasted == [2])
    #expect(try machines.conflictReasons == ["unfinished"])
  }

  @Test func aStopwatchIsNoFastToItAndRunsAfterItsUpgrade() throws {
    try machines.join()
    try a.shell("ctl track Invoices +acme --at '2h ago'; ctl track Report +acme --at '1h ago'")
    try machines.exchange()
    #expect(try b.ctl("get", "/timers/fast/phase").output.contains("idle"))
    try b.ctl("start", "--at", "10h ago")
    try machines.exchange()

    try upgrade()

    try b.ctl("track", "stop")
    try machines.exchange()
    #expect(try machines.hoursFasted == [1, 1])
    #expect(try machines.values("tags", of: "/history") == [["acme"], ["acme"]])
    #expect(try machines.conflictReasons == [])
  }

  @Test func itsEditKeepsWhatAToDoComesAfter() throws {
    try machines.join()
    try a.shell("ctl todo add Draft; ctl todo add Send after:1")
    try machines.exchange()
    let id = try #require(a.records("/todos").first { $0["text"] == "Send" }?["id"].string)
    try b.ctl("send", "todo.update", "id=\(id)", "text=Post")
    try machines.exchange()

    try upgrade()

    for machine in machines.both {
      #expect(try machine.ctl("todo", "blocked").output.contains("Post"))
    }
  }

  @Test func tagsOnRunsThatItImportedTravel() throws {
    let other = try Sandbox()
    try other.shell("ctl track add yesterday 9:00 10:00 Report +acme")
    try machines.join()
    try b.importExport(of: other)
    try machines.exchange()
    #expect(try machines.values("tags", of: "/history") == [["acme"]])

    try upgrade()

    #expect(try machines.values("tags", of: "/history") == [["acme"]])
  }

  @Test func anExportWithTrackedRunsGoesBackOnceTheStopwatchIsRemoved() throws {
    try a.shell("ctl track 1h ago Report +acme; ctl track stop; ctl timer rm track")
    try b.importExport(of: a)
    #expect(try b.records("/history").map { $0["tags"] } == [["acme"]])
  }

  @Test func aRepeatOnChosenDaysArrivesWithItsUpgrade() throws {
    try machines.join()
    try a.shell("ctl todo add Swim due:mon repeat:mon,wed,fri")
    try machines.exchange()
    #expect(try b.records("/todos").isEmpty)

    try upgrade()

    #expect(try machines.values("repeat", of: "/todos") == ["mon,wed,fri"])
  }
}
