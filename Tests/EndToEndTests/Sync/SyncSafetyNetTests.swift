import Core
import Harness
import Testing

/// What shows a merge, takes it back, and keeps the store from before it.
struct SyncSafetyNetTests {
  @Test func theLogSaysWhatEachMergeDid() throws {
    let machines = try Machines.joined { a, _ in try a.importFasts(3) }
    try machines.a.shell("ctl history rm 1; ctl history edit 2 --note Easy; ctl weight 81")
    try machines.exchange()

    let log = try machines.b.ctl("sync", "log", "--json").json.array ?? []

    #expect(log.map { [$0["added"], $0["changed"], $0["removed"]] } == [[3, 0, 0], [1, 1, 1]])
    #expect(log.map { $0["machines"].array?.count } == [1, 1])
    #expect(try machines.b.ctl("sync", "log").output.contains("joined"))
  }

  @Test func undoingAMergeTravelsAndCanBeUndone() throws {
    let machines = try Machines.joined { a, _ in try a.shell("ctl todo add Old; ctl weight 91") }
    try machines.a.shell(
      "ctl todo rm 1; ctl todo add New; ctl send measurement.update id=1 value=19")
    try machines.exchange()

    try machines.b.ctl("sync", "undo")
    try machines.exchange()
    #expect(try machines.values("text", of: "/todos") == ["Old"])
    #expect(try machines.values("value", of: "/measurements") == [91])

    try machines.b.ctl("undo")
    try machines.exchange()
    #expect(try machines.values("text", of: "/todos") == ["New"])
  }

  @Test func anEarlierMergeIsTakenBackWithoutWhatCameAfter() throws {
    let machines = try Machines.joined { a, _ in try a.addTodo("Salt") }
    try machines.a.ctl("todo", "edit", "1", "Pepper", "pri:A")
    try machines.exchange()
    let rev = try machines.b.rev
    try machines.a.ctl("todo", "edit", "1", "pri:B")
    try machines.exchange()

    let output = try machines.b.ctl("sync", "undo", String(rev)).output

    #expect(output.contains("later change to priority"))
    #expect(
      try machines.b.records("/todos").map { [$0["text"], $0["priority"]] } == [["Salt", "B"]])
    #expect(try machines.b.ctl("sync", "undo", String(rev)).output.hasPrefix("Nothing changed"))
  }

  @Test(arguments: [("undo", 1), ("undo 1", 1), ("undo x", 2), ("log 1", 2)])
  func whatIsNoMergeIsRefused(words: String, status: Int32) throws {
    let machines = try Machines { a, _ in try a.addTodo("Kept") }
    try machines.a.shell("ctl sync " + words, status: status)
    #expect(try machines.a.todoTexts == ["Kept"])
  }

  @Test func aJoinSaysWhatItDidAndLeavesABackupFromBefore() throws {
    let machines = try Machines { a, b in
      try a.importFasts()
      try b.addTodo("Own")
    }
    let output = try machines.join()
    #expect(
      output.words.joined(separator: " ").contains("added 5 records, changed 0 and removed 0"))

    try machines.b.daemon.stop()
    let restore = try machines.b.run(["vigild", "--restore", syncBackups(on: machines.b)[0]]).output
    try machines.b.start()

    #expect(restore.contains("no longer syncs"))
    #expect(try machines.b.hoursFasted == [])
    #expect(try machines.b.get("/sync") == ["status": "unset"])
  }

  @Test func aMergeThatRemovesManyMakesABackupAndSaysSo() throws {
    let machines = try Machines.joined { a, _ in try a.importFasts(12) }
    let desktop = try Desktop(machines.b)
    try machines.b.restart()
    let before = try syncBackups(on: machines.b)
    try machines.a.shell("for number in $(seq 12); do ctl history rm $number; done")

    try machines.exchange()

    try eventually(contains: "Sync removed 12 records") { desktop.shown.first }
    let backup = try #require(try syncBackups(on: machines.b).first { !before.contains($0) })
    let count = "SELECT count(*) FROM records WHERE kind = 'history'"
    #expect(try machines.b.sql(count, in: backup) == "12")
  }

  @Test(arguments: ["setup", "rekey"])
  func aBackupFromBeforeAKeySaysHowToGoOn(verb: String) throws {
    let sandbox = try Sandbox()
    let target = sandbox.root + "/Sync"
    try sandbox.addTodo("Before")
    if verb == "rekey" { try sandbox.setUpSync(at: target) }
    try sandbox.sql(".backup earlier.db")
    try sandbox.run(verb == "rekey" ? ["ctl", "sync", "rekey"] : ["ctl", "sync", "setup", target])
    try sandbox.addTodo("After")
    try sandbox.ctl("sync", "now")
    try sandbox.daemon.stop()

    let advice = try sandbox.run(["vigild", "--restore", "earlier.db"]).lines.last ?? ""
    try sandbox.start()

    let report = try sandbox.ctl("sync").output
    #expect(report.contains("That key is still here"))
    #expect(report.contains("has been failing") == (verb == "rekey"))
    try sandbox.shell(advice)
    #expect(try sandbox.todoTexts == ["After", "Before"])
    #expect(try sandbox.shell("ls \(sandbox.data)/sync").lines.count == 1)
  }

  private func syncBackups(on sandbox: Sandbox) throws -> [String] {
    try sandbox.backups.filter { $0.contains("-sync") }.map { sandbox.backupFolder + "/" + $0 }
  }
}
