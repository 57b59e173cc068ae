import Core
import Harness
import Posix
import Testing

/// Fasts that were timed or entered on two machines which had not heard of each other.
struct SyncFastTests {
  let machines: Machines
  var a: Sandbox { machines.a }
  var b: Sandbox { machines.b }

  init() throws {
    machines = try Machines.joined()
  }

  @Test func aCorrectedStartAndAFinishAreBothKept() throws {
    try a.ctl("start", "--at", "10h ago")
    try machines.exchange()
    try a.ctl("send", "adjust", "start=14h ago")
    try b.ctl("stop")
    try machines.exchange()
    #expect(try machines.hoursFasted == [14])
  }

  @Test func aCorrectedStartAndACorrectedEndAreBothKept() throws {
    try a.ctl("history", "add", "20h ago", "10h ago")
    try machines.exchange()
    try a.ctl("history", "edit", "1", "--start", "22h ago")
    try b.ctl("history", "edit", "1", "--end", "6h ago")
    try machines.exchange()
    #expect(try machines.hoursFasted == [16])
  }

  @Test(arguments: [true, false])
  func undoingTheEarlierOfTwoFinishesLeavesTheOther(hasOwnNote: Bool) throws {
    try a.ctl("start", "--at", "20h ago")
    try machines.exchange()
    try a.shell("ctl stop --at '4h ago'" + (hasOwnNote ? " --note Slip" : ""))
    try b.ctl("stop", "--at", "2h ago", "--note", "Dinner")
    try machines.exchange()
    #expect(try machines.hoursFasted == [16])

    try a.ctl("undo")
    try machines.exchange()

    #expect(try machines.hoursFasted == [18])
    #expect(try machines.values("note", of: "/history") == ["Dinner"])
    #expect(try machines.conflictReasons == [])
  }

  @Test(arguments: [-1, 0, 1], [true, false])
  func aFastRunsOnOnceBothFinishesAreUndone(hoursLaterOnB: Int, syncsBetween: Bool) throws {
    try a.ctl("start", "--at", "20h ago")
    try machines.exchange()
    let end = Instant(seconds: SystemClock.wall.now.seconds - 2 * Length.hour)
    try a.ctl("stop", "--at", end.description)
    try b.ctl("stop", "--at", (end + hoursLaterOnB * Length.hour).description)
    try machines.exchange()

    try a.ctl("undo")
    if syncsBetween {
      try machines.exchange()
      #expect(try machines.hoursFasted == [18 + hoursLaterOnB])
    }
    try b.ctl("undo")
    try machines.exchange()

    #expect(try machines.agreed { try $0.get("/timers/fast/phase") } == "running")
    #expect(try machines.hoursFasted == [])
  }

  @Test func aGoalGivenWithTheLaterOfTwoStartsStands() throws {
    try a.ctl("start", "--at", "2h ago")
    try b.ctl("start", "20h", "--at", "1h ago")
    try machines.exchange()
    #expect(try machines.agreed { try $0.get("/timers/fast/goal") } == (20 * Length.hour).json)

    try a.ctl("send", "adjust", "goal=16h")
    try machines.exchange()
    #expect(try machines.agreed { try $0.get("/timers/fast/goal") } == (16 * Length.hour).json)
  }

  @Test(arguments: [true, false])
  func aFastAddedOnBothGoesWithTheSecondUndo(isAFirst: Bool) throws {
    for machine in machines.both {
      try machine.ctl("history", "add", "2025-03-01 06:00", "2025-03-01 22:00")
    }
    try machines.exchange()

    #expect(try (isAFirst ? a : b).ctl("undo").output.contains("added on another machine too"))
    try machines.exchange()
    #expect(try machines.hoursFasted == [16])

    try (isAFirst ? b : a).ctl("undo")
    try machines.exchange()
    #expect(try machines.hoursFasted == [])

    try (isAFirst ? a : b).ctl("redo")
    try machines.exchange()
    #expect(try machines.hoursFasted == [16])
  }

  @Test func theEarlierOfTwoFastsIsTheOneThatStartsFirst() throws {
    try a.ctl("history", "add", "30h ago", "5h ago")
    try b.ctl("history", "add", "20h ago", "10h ago")
    try machines.exchange()
    try b.followAdvice("only the earlier")
    try machines.exchange()
    #expect(try machines.hoursFasted == [25])
  }

  private func forgetAStart() throws {
    try a.ctl("start", "--at", "70h ago")
    try b.ctl("start", "--at", "2h ago")
    try machines.exchange()
  }

  @Test func aForgottenStartAsksForItsEnd() throws {
    try forgetAStart()
    try a.ctl("stop")
    try machines.exchange()
    #expect(try machines.hoursFasted == [2])
    #expect(try machines.conflictReasons == ["unfinished"])

    try b.followAdvice("To say when it ended", time: "+16h")
    try machines.exchange()

    #expect(try machines.hoursFasted == [2, 16])
    #expect(try machines.conflictReasons == [])
  }

  @Test func cancellingTheLaterFastLeavesTheForgottenOne() throws {
    try forgetAStart()
    try b.ctl("cancel")
    try machines.exchange()
    #expect(try machines.conflictReasons == ["unfinished"])
  }

  @Test func undoingAnEndAsksForItAgain() throws {
    try forgetAStart()
    try b.followAdvice("To say when it ended", time: "+16h")
    try b.ctl("undo")
    try machines.exchange()
    #expect(try machines.conflictReasons == ["unfinished"])
  }

  @Test func aFastThatWasAdjustedIntoTheNextIsTwo() throws {
    try a.ctl("start", "--at", "40h ago")
    try machines.exchange()
    try b.ctl("stop", "--at", "24h ago", "--note", "Yesterday")
    try a.ctl("send", "adjust", "start=12h ago")
    try a.ctl("stop", "--note", "Today")

    try machines.exchange()

    let notes = try machines.agreed { machine in
      try machine.records("/history").map { try Fast(json: $0) }.sorted { $0.end < $1.end }.map(
        \.note)
    }
    #expect(try machines.hoursFasted == [12, 16])
    #expect(notes == ["Yesterday", "Today"])
    #expect(try machines.conflictReasons == [])
  }

  @Test func theSamePastFastFromBothIsOneRecord() throws {
    try a.ctl("history", "add", "2025-03-01 20:00", "2025-03-02 12:00")
    try b.ctl("history", "add", "2025-03-01 20:00", "2025-03-02 12:00", "--note", "Easy")
    try machines.exchange()
    #expect(try machines.values("note", of: "/history") == ["Easy"])
    #expect(try machines.conflictReasons == [])
  }

  private func overlap() throws {
    try a.ctl("history", "add", "2025-03-01 20:00", "2025-03-02 12:00")
    try b.ctl("history", "add", "2025-03-01 20:00", "2025-03-02 14:00")
    try machines.exchange()
  }

  @Test func theAdviceOnAnOverlapMeansTheSameOnBoth() throws {
    try overlap()
    for machine in machines.both {
      try machine.followAdvice("To keep only the later")
    }
    try machines.exchange()
    #expect(try machines.hoursFasted == [18])
    #expect(try machines.conflictReasons == [])
  }

  @Test func oppositeChoicesInAnOverlapLoseNeither() throws {
    try overlap()
    try a.followAdvice("To keep only the earlier")
    try b.followAdvice("To keep only the later")
    try machines.exchange()
    #expect(try machines.conflictReasons == ["deleted", "deleted"])
  }
}
