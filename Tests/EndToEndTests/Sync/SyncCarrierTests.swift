import Core
import Glibc
import Harness
import Testing

/// Two real daemons, through each real carrier.
struct SyncCarrierTests {
  @Test(arguments: SyncedPair.Carrier.allCases)
  func aFastAndOfflineEditsTravelByThemselves(carrier: SyncedPair.Carrier) throws {
    let pair = try SyncedPair(through: carrier) { laptop, desktop in
      try laptop.addTodo("From the laptop")
      try desktop.addTodo("From the desktop")
    }
    let laptop = pair.laptop
    let desktop = pair.desktop
    #expect(try desktop.todoTexts == ["From the desktop", "From the laptop"])
    try eventually(equals: ["From the desktop", "From the laptop"]) { try laptop.todoTexts }

    let laptopsBar = try laptop.spawn(["ctl", "bar"])
    let desktopsBar = try desktop.spawn(["ctl", "bar"])
    try laptop.ctl("start", "--at", "2h ago")
    try eventually(contains: "/ 16h") { desktopsBar.lines.last }
    try desktop.ctl("stop")
    try eventually(contains: "since fast") { laptopsBar.lines.last }

    try pair.setOnline(false)
    try laptop.ctl("todo", "edit", "1", "Changed on the laptop")
    try desktop.ctl("todo", "edit", "2", "Changed on the desktop")
    try pair.setOnline(true)
    for machine in [laptop, desktop] {
      try machine.waitFor("/sync/conflicts", toBe: 1)
      #expect(try machine.todoTexts == ["Changed on the desktop", "From the desktop"])
      #expect(try machine.ctl("sync", "conflicts").output.contains("Changed on the laptop"))
    }
  }

  @Test(arguments: [SyncedPair.Carrier.folder, .apache, .rclone])
  func manyEditsLeaveFewFilesFromWhichAnotherCanJoin(carrier: SyncedPair.Carrier) throws {
    let pair = try SyncedPair(through: carrier)
    try pair.setOnline(false)
    for number in 1...20 {
      try pair.laptop.addTodo("Errand \(number)")
      try pair.laptop.ctl("sync", "now")
    }
    #expect(try pair.files.count <= 12)
    try pair.desktop.ctl("sync", "leave")
    try pair.desktop.joinSync(at: pair.target, code: pair.code)
    #expect(try pair.desktop.todoTexts.count == 20)
  }

  @Test(arguments: [SyncedPair.Carrier.folder, .apache])
  func aTargetThatHasGoneIsFilledAgainUnasked(carrier: SyncedPair.Carrier) throws {
    let pair = try SyncedPair(through: carrier) { laptop, _ in try laptop.addTodo("Kept") }
    try pair.desktop.ctl("send", "wipe", "confirm=true")
    try pair.laptop.run(["mv", pair.folder, pair.folder + "-moved"])
    try eventually { try pair.files.contains { $0.hasSuffix(".vigil") } }
    try pair.desktop.joinSync(at: pair.target, code: pair.code)
    // A round that was under way writes only its own file. The next one fills the target.
    try eventually(equals: ["Kept"]) { try pair.desktop.todoTexts }
  }

  @Test func whileNothingChangesAServerIsOnlyAskedForItsListing() throws {
    let pair = try SyncedPair(through: .apache)
    try pair.exchange()
    let server = try #require(pair.server)
    let rev = try pair.laptop.rev
    // Each daemon may still ask how to log in, and Apache logs a request only after its reply.
    let first = try server.requests().count
    try eventually { try server.requests().count >= first + 10 }
    let before = try server.requests().count
    try eventually { try server.requests().count >= before + 4 }
    #expect(Set(try server.requests()[before...]) == ["PROPFIND 401", "PROPFIND 207"])
    #expect(try pair.laptop.rev == rev)
  }

  @Test func aFastThatEndedWhileThisMachineWasOffGivesNoAlert() throws {
    let pair = try SyncedPair()
    try pair.laptop.ctl("start", "--at", "2h ago")
    try pair.desktop.waitFor("/timers/fast/phase", toBe: "running")
    try pair.desktop.ctl("stop")
    try pair.laptop.waitFor("/timers/fast/phase", toBe: "finished")
    try pair.desktop.ctl("undo")
    try pair.laptop.waitFor("/timers/fast/phase", toBe: "running")
    try pair.laptop.daemon.stop()
    try pair.desktop.ctl("stop")
    try pair.desktop.ctl("sync", "now")
    // The goal passes while the laptop is off.
    try pair.laptop.sql(
      "UPDATE records SET body = json_set(body, '$.goal', 3600) WHERE kind = 'timers'")

    try pair.laptop.start()

    try pair.laptop.waitFor("/timers/fast/phase", toBe: "finished")
    #expect(try !pair.laptop.ctl("log", "--json").output.contains("goalReached"))
  }

  @Test func aServerThatHangsHoldsUpNoReplyAndNoAlert() throws {
    let server = try WebServer { request in
      request.method == "PROPFIND" ? .send(207, "<multistatus/>") : .send(201, "")
    }
    let sandbox = try Sandbox()
    try sandbox.setUpSync(at: server.url + "/vigil")
    server.answer { _ in .hang }
    let before = server.requests.count
    try sandbox.addTodo("First")
    try eventually { server.requests.count > before }

    try sandbox.startFastPastItsGoal()

    try sandbox.waitFor("/timers/fast/goalReached", toBe: true)
    #expect(try sandbox.get("/sync") == ["status": "ready"])
  }

  @Test func aWrongPasswordIsNamedAndSavingTheRightOneCuresIt() throws {
    let pair = try SyncedPair(through: .apache)
    try pair.laptop.configure("[sync]\nuser = me\npassword = wrong")
    try pair.laptop.waitFor("/sync/status", toBe: "failed")
    try pair.laptop.addTodo("Waits")
    #expect(try pair.laptop.ctl("sync", "now", status: 1).errors.contains("credentials"))
    #expect(try pair.laptop.ctl().output.contains("Sync has been failing since"))
    #expect(try pair.laptop.ctl("doctor", status: 1).output.contains("It has been failing"))

    try pair.setOnline(true)

    try eventually(equals: ["Waits"]) { try pair.desktop.todoTexts }
    try pair.laptop.waitFor("/sync", toBe: ["status": "ready"])
  }

  @Test func aChangeGoesOutAlthoughTheDaemonIsStoppedAtOnce() throws {
    let pair = try SyncedPair()
    try pair.laptop.addTodo("Last thing")
    try pair.laptop.daemon.stop()
    try eventually(equals: ["Last thing"]) { try pair.desktop.todoTexts }
  }

  @Test func aSuspendWaitsForAChangeToReachTheServer() throws {
    let server = try WebDAVServer(.apache)
    let laptop = try Sandbox(config: "[sync]\nuser = me\npassword = \(WebDAVServer.password)")
    let logind = try LogindStandIn(in: laptop)
    let code = try laptop.setUpSync(at: server.url)
    try logind.expectLocks(["sleep delay"])

    try laptop.addTodo("Last thing")
    logind.announceSuspend()

    try logind.expectLocks(["sleep delay", "released"])
    try laptop.daemon.signal(SIGSTOP)
    #expect(try laptop.syncContents(of: server.folder, code: code).contains("Last thing"))
  }

  @Test func daemonsThatAreKilledAgainAndAgainLoseNothing() throws {
    let pair = try SyncedPair()
    for number in 1...30 {
      let machine = number.isMultiple(of: 2) ? pair.laptop : pair.desktop
      try machine.addTodo("Errand \(number)")
      try machine.send(["action": "sync.now"])
      try machine.restart(SIGKILL)
    }
    try pair.exchange()
    #expect(try pair.laptop.todoTexts.count == 30)
    #expect(try pair.desktop.todoTexts.count == 30)
  }

  @Test func aClonedDataFolderAndItsOriginalBothGoOn() throws {
    let pair = try SyncedPair { laptop, _ in try laptop.addTodo("Shared") }
    let clone = try Sandbox(starts: false)
    try pair.laptop.daemon.stop()
    try clone.shell("mkdir -p .local/share; cp -a \(pair.laptop.data) .local/share")
    try pair.laptop.start()
    try clone.start()
    try pair.laptop.addTodo("From the original")
    try clone.addTodo("From the clone")
    for machine in [pair.laptop, pair.desktop, clone] {
      try eventually(equals: ["From the clone", "From the original", "Shared"]) {
        try machine.todoTexts
      }
    }
  }

  @Test func storesFromRelease1ThatTheCloudCopyKeptAlikeJoinWithoutDoubles() throws {
    let cloud = try WebDAVServer(.apache)
    let laptop = try cloud.newMachine()
    let desktop = try cloud.newMachine()
    try laptop.daemon.stop()
    try laptop.installRelease1Database()
    try laptop.start()
    try laptop.ctl("cloud", "store")
    try desktop.ctl("cloud", "restore", input: laptop.ctl("cloud", "code").output)
    let before = try laptop.get("")
    let open = try #require(try desktop.records("/todos").first { $0["completed"] == false })
    let id = try String(json: open["id"])
    try desktop.ctl("todo", "done", id)

    let target = laptop.root + "/Sync"
    try desktop.joinSync(at: target, code: laptop.setUpSync(at: target))

    try laptop.waitFor("/todos/\(id)/completed", toBe: true)
    for kind in ["history", "entries", "tags"] {
      #expect(try laptop.get("/" + kind) == before[kind])
      #expect(try desktop.get("/" + kind) == before[kind])
    }
    #expect(try desktop.get("/todos") == laptop.get("/todos"))
    #expect(try laptop.get("/todos").object?.count == before["todos"].object?.count)
    #expect(try laptop.get("/sync") == ["status": "ready"])
  }
}
