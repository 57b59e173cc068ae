import Core
import Harness
import Testing

/// Undo, wipe and joining override only what their machine had seen.
struct SyncReachTests {
  // MARK: Imports

  @Test(arguments: [true, false])
  func anUndoneImportLeavesAnotherMachinesOwn(importsFirst: Bool) throws {
    let machines = try Machines()
    if importsFirst { try machines.b.importFasts() }
    try machines.a.importFasts()
    try machines.a.ctl("undo")
    try machines.a.ctl("sync", "now")
    if !importsFirst { try machines.b.importFasts() }

    try machines.join()

    #expect(try machines.hoursFasted.count == 5)
    #expect(try machines.conflictReasons == [])
  }

  @Test func aPurgeAfterTheUndoLeavesItToo() throws {
    let machines = try Machines { _, b in try b.importFasts() }
    try machines.a.importFasts()
    try machines.a.shell("ctl undo; ctl send purge confirm=true")
    try machines.join()
    #expect(try machines.hoursFasted.count == 5)
  }

  @Test(arguments: [true, false])
  func undoingTheImportOfAnExportLeavesTheOriginals(hearsFirst: Bool) throws {
    let machines = try Machines.joined()
    try machines.a.importFasts()
    try machines.a.shell("ctl start; ctl todo add Salt +shop")
    try machines.b.importExport(of: machines.a)
    if hearsFirst { try machines.exchange() }

    let undo = try machines.b.ctl("undo").output
    try machines.exchange()

    #expect(undo.contains("added on another machine too") == hearsFirst)
    #expect(try machines.hoursFasted.count == 5)
    #expect(try machines.values("tags", of: "/todos") == [["shop"]])
    #expect(try machines.agreed { try $0.get("/timers/fast/phase") } == "running")
  }

  @Test func anImportGoesOnceEveryMachineHasUndoneIt() throws {
    let machines = try Machines.joined()
    for machine in machines.both {
      try machine.importFasts()
    }
    try machines.exchange()
    for machine in machines.both {
      try machine.ctl("undo")
    }
    try machines.exchange()
    #expect(try machines.hoursFasted == [])

    try machines.a.ctl("redo")
    try machines.exchange()
    #expect(try machines.hoursFasted.count == 5)
  }

  // MARK: Wipes

  @Test(arguments: [
    #"{"action":"wipe","confirm":true}"#, #"{"batch":[{"action":"wipe","confirm":true}]}"#,
  ])
  func aRedoneWipeLeavesTheSyncFirst(wipe: String) throws {
    let machines = try Machines.joined { a, _ in try a.addTodo("Kept") }
    try machines.b.send(JSON(parsing: wipe))
    try machines.b.ctl("undo")
    try machines.join()

    let redo = try machines.b.ctl("redo").output
    try machines.a.ctl("sync", "now")

    #expect(redo.contains("has left the sync"))
    #expect(try machines.b.todoTexts == [])
    #expect(try machines.b.get("/sync") == ["status": "unset"])
    try machines.join()
    #expect(try machines.values("text", of: "/todos") == ["Kept"])
  }

  @Test func undoingAWipeLeavesWhatWasDoneElsewhereSince() throws {
    let machines = try Machines.joined { a, _ in
      try a.shell("ctl weight 91; ctl todo add Removed; ctl start --at '16h ago'")
    }
    try machines.b.ctl("send", "wipe", "confirm=true")
    try machines.a.shell("ctl send measurement.update id=1 value=81; ctl todo rm 1; ctl stop")
    try machines.join()

    let undo = try machines.b.ctl("undo").output
    try machines.exchange()

    #expect(undo.contains("with a later change: measurement #1"))
    #expect(try machines.values("value", of: "/measurements") == [81])
    #expect(try machines.values("text", of: "/todos") == [])
    #expect(try machines.hoursFasted == [16])
  }

  // MARK: Joining

  @Test(arguments: [true, false])
  func theLaterCopyStandsWhole(isChangedBeforeSetup: Bool) throws {
    let clear: JSON = [
      "action": "todo.update", "id": 1, "completed": false, "due": .null, "tags": [],
      "priority": .null,
    ]
    let machines = try Machines { a, b in
      try a.shell("ctl todo add Salt +shop due:2030-01-01 pri:A; ctl todo done 1")
      try b.importExport(of: a)
      try a.waitForNextSecond()
      if isChangedBeforeSetup { try a.send(clear) }
    }
    if !isChangedBeforeSetup { try machines.a.send(clear) }
    let cleared = try machines.a.get("/todos")

    try machines.join()

    #expect(try machines.agreed { try $0.get("/todos") } == cleared)
    #expect(try machines.conflictReasons == [])
  }

  @Test func copiesOfWhichNeitherIsTheLaterAreAConflict() throws {
    let machines = try Machines.joined { a, b in
      try a.shell("ctl weight 91; ctl send measurement.update id=1 value=81")
      try b.write(
        a.ctl("export").output.replacing(#""value":81"#, with: #""value":85"#), to: "copy.json")
      try b.ctl("import", "copy.json")
    }
    let shown = try machines.values("value", of: "/measurements")
    #expect(try machines.conflictReasons == ["edited"])

    try machines.b.followAdvice("To keep the other one")
    try machines.exchange()

    let kept = try machines.values("value", of: "/measurements")
    #expect(Set((shown + kept).map(\.int)) == [81, 85])
    #expect(try machines.conflictReasons == [])
  }

  @Test func joiningAgainIsLikeHavingBeenOffline() throws {
    let machines = try Machines.joined { a, _ in try a.shell("ctl weight 91; ctl todo add Gone") }
    try machines.b.ctl("sync", "leave")
    try machines.a.ctl("send", "measurement.update", "id=1", "value=81")
    try machines.b.restart()
    try machines.b.shell("ctl send measurement.update id=1 note=Morning; ctl todo rm 1")

    try machines.join()

    #expect(try machines.values("value", of: "/measurements") == [81])
    #expect(try machines.values("note", of: "/measurements") == ["Morning"])
    #expect(try machines.values("text", of: "/todos") == [])
  }

  @Test func aCorrectionThatARemovalHadNotSeenIsAConflict() throws {
    let machines = try Machines.joined { a, _ in try a.ctl("weight", "91") }
    try machines.a.ctl("weight", "rm", "1")
    try machines.b.ctl("send", "measurement.update", "id=1", "value=81")
    try machines.exchange()
    #expect(try machines.conflictReasons == ["deleted"])

    try machines.a.followAdvice("To keep the other one")
    try machines.exchange()

    #expect(try machines.values("value", of: "/measurements") == [81])
  }

  @Test func aSeriesThatWentOnDifferentlyHasOneOpenToDo() throws {
    let machines = try Machines.joined { a, _ in
      try a.send(["action": "todo.add", "text": "Bins", "due": "2030-01-01", "repeat": "weekly"])
    }
    try machines.a.shell("ctl todo edit 1 due:2030-01-03; ctl todo done 1; ctl todo done 2")
    try machines.b.ctl("todo", "done", "1")

    try machines.exchange()

    let open = try machines.agreed {
      try $0.records("/todos").filter { $0["completed"] == false }.map { $0["due"] }
    }
    #expect(open == ["2030-01-17"])
    #expect(try machines.conflictReasons == [])
  }
}
