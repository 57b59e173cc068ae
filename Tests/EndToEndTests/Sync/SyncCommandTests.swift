import Core
import Harness
import Posix
import Testing

struct SyncCommandTests {
  static let wrongCode = String(repeating: "0", count: 64)

  @Test(arguments: ["now", "code", "rekey"])
  func withoutSetupACommandSaysHowToBegin(verb: String) throws {
    #expect(try Sandbox().ctl("sync", verb, status: 1).errors.contains("ctl sync setup TARGET"))
  }

  @Test(arguments: [
    ("https://me:secret@dav.example/vigil", 1, "[sync]"),
    ("ftp://dav.example/vigil", 1, "https://"),
    ("dav.example/vigil", 2, "https://"), ("/etc/passwd", 1, "not a folder"),
  ])
  func aTargetThatCannotDoIsRefused(target: String, status: Int32, words: String) throws {
    let sandbox = try Sandbox()
    let errors = try sandbox.ctl("sync", "setup", target, status: status).errors
    #expect(errors.contains(words))
    #expect(!errors.contains("secret"))
    #expect(try sandbox.get("/sync") == ["status": "unset"])
  }

  @Test(arguments: ["", "/.local/share/vigil", "/link"])
  func aTargetThatHoldsTheKeyIsRefused(path: String) throws {
    let sandbox = try Sandbox()
    try sandbox.shell("ln -s .local link")
    let errors = try sandbox.ctl("sync", "setup", sandbox.root + path, status: 1).errors
    #expect(errors.contains("holds Vigil's key"))
    #expect(try sandbox.shell("find . -name '*.vigil' -o -name '*.key'").output == "")
  }

  @Test func aWrongCodeIsRefusedBeforeAnyWrite() throws {
    let laptop = try Sandbox()
    let desktop = try Sandbox()
    try desktop.addTodo("Private")
    let target = laptop.root + "/Sync"
    try laptop.setUpSync(at: target)
    let before = try Files.list(target)

    let errors = try desktop.joinSync(at: target, code: Self.wrongCode, status: 1).errors

    #expect(errors.contains("The code opens no file"))
    #expect(try Files.list(target) == before)
    #expect(try Files.list(desktop.data + "/sync") == [])
    #expect(try desktop.get("/sync") == ["status": "unset"])
  }

  @Test func aFailedJoinLeavesTheSyncThatWorks() throws {
    let pair = try SyncedPair()
    try pair.desktop.joinSync(at: pair.target, code: Self.wrongCode, status: 1)
    try pair.desktop.addTodo("Still travels")
    try eventually(equals: ["Still travels"]) { try pair.laptop.todoTexts }
  }

  @Test func joinAsksForTheCodeInATerminal() throws {
    let laptop = try Sandbox()
    let desktop = try Sandbox()
    let code = try laptop.setUpSync(at: laptop.root + "/Sync")
    let terminal = try TmuxTerminal(in: desktop, columns: 120)
    try terminal.enter("ctl sync join \(laptop.root)/Sync")
    try terminal.waitFor("The join code")
    try terminal.enter(code)
    try terminal.waitFor("Joined")
    try terminal.waitFor("(this one)")
  }

  @Test func settingUpTheSameTargetAgainKeepsTheCode() throws {
    let pair = try SyncedPair()
    #expect(try pair.laptop.setUpSync(at: pair.target + "/") == pair.code)
    #expect(try pair.desktop.ctl("sync", "code").output == pair.code + "\n")
  }

  @Test func theTargetHasNoTextAndOnlyOneFileHasTheKey() throws {
    let pair = try SyncedPair { _, desktop in
      try desktop.hook("sync.join", "cat >\(desktop.root)/joined")
      try desktop.addTodo("A private matter")
    }
    let desktop = pair.desktop
    try desktop.restart()
    try eventually(contains: "sync.join") { try desktop.read("joined") }
    try desktop.shell(
      "ctl get >state; ctl export >export; ctl log --json >log; ctl sync --json >sync")

    let group = pair.code.prefix(8)
    let withKey = try desktop.shell("grep -rlF -- \(group) . \(pair.folder) || true").lines
    #expect(withKey.map(Files.folder(of:)) == ["./.local/share/vigil/sync"])
    #expect(try desktop.shell("stat -c %a .local/share/vigil/sync/*").lines == ["600"])
    try desktop.shell("! grep -rlE 'private|todos|machines' \(pair.folder)")
  }

  @Test func aMergeRunsItsOwnHookAndNoOtherAndSharesNothing() throws {
    let friends = try WebServer { _ in .send(200, "") }
    let pair = try SyncedPair { _, desktop in
      try desktop.configure("[share]\nurl = \(friends.url)/topic\nauto = start, finish")
      for event in ["start", "finish", "todo.add", "sync.merged"] {
        try desktop.hook(event, "echo \(event) >>\(desktop.root)/ran")
      }
    }
    try pair.laptop.ctl("start")
    try pair.desktop.waitFor("/timers/fast/phase", toBe: "running")
    try eventually(equals: "sync.merged\n") { try pair.desktop.read("ran") }
    #expect(try pair.desktop.get("/timers/fast/sharingStatus") == "notShared")
    #expect(friends.requests.isEmpty)
    try pair.desktop.ctl("undo", status: 1)
  }

  @Test func anAlteredFileIsNamedAndStraysBlockNothing() throws {
    let pair = try SyncedPair()
    try pair.setOnline(false)
    let before = try pair.files
    try pair.laptop.addTodo("In the altered file")
    try pair.laptop.ctl("sync", "now")
    let name = try #require(try pair.files.first { !before.contains($0) })
    try pair.laptop.addTodo("In a sound file")
    try pair.laptop.ctl("sync", "now")
    try pair.laptop.shell(
      """
      cd \(pair.folder)
      printf altered | dd of=\(name) bs=1 seek=60 conv=notrunc
      echo hello >notes.txt; mkdir folder.vigil; mkfifo pipe.vigil
      """)

    #expect(
      try pair.desktop.ctl("sync", "now").output.contains("Refused \(name), which is damaged"))
    #expect(try pair.desktop.todoTexts == ["In a sound file"])
    try pair.laptop.ctl("sync", "now")
    #expect(try pair.desktop.ctl("sync", "now").output.contains("has since been replaced"))
    #expect(try pair.desktop.todoTexts.count == 2)
  }

  @Test func theListsOwnCommandSettlesAConflict() throws {
    let pair = try SyncedPair { laptop, _ in try laptop.addTodo("Buy milk") }
    try pair.setOnline(false)
    try pair.laptop.ctl("todo", "edit", "1", "Buy \u{1B}[31moat milk")
    try pair.desktop.ctl("todo", "edit", "1", "Buy soy milk")
    try pair.exchange()
    #expect(try pair.laptop.ctl().output.contains("Sync has 1 open conflict."))
    #expect(try pair.laptop.shell("ctl doctor || true").output.contains("1 open conflict"))
    let list = try pair.laptop.ctl("sync", "conflicts").output
    #expect(!list.contains("\u{1B}"))
    // The two have one host name.
    let conflict = try pair.laptop.ctl("sync", "conflicts", "--json").json.array?.first
    #expect(conflict?["current"]["machine"] != conflict?["other"]["machine"])

    let command = try #require(list.lines.first { $0.hasSuffix(" other") }?.halves(at: ":")?.after)
    try pair.laptop.shell(command)
    try pair.exchange()

    #expect(try pair.desktop.todoTexts == ["Buy \u{1B}[31moat milk"])
    #expect(try pair.desktop.ctl("sync", "conflicts", "--json").json == [])
  }

  @Test(arguments: [SyncedPair.Carrier.folder, .apache])
  func aNewKeyShutsOutAMachineUntilItJoinsAgain(carrier: SyncedPair.Carrier) throws {
    let pair = try SyncedPair(through: carrier) { _, desktop in try desktop.addTodo("Before") }
    try pair.setOnline(false)
    try pair.desktop.addTodo("Not yet sent")
    let newCode = try String(json: pair.laptop.ctl("sync", "rekey", "--json").json["code"])
    try pair.laptop.addTodo("After")
    try pair.laptop.ctl("sync", "now")

    #expect(try pair.desktop.ctl("sync", "now", status: 1).errors.contains("moved to a new key"))
    #expect(try pair.desktop.todoTexts == ["Before", "Not yet sent"])
    try pair.desktop.joinSync(at: pair.target, code: pair.code, status: 1)

    try pair.desktop.joinSync(at: pair.target, code: newCode)
    try pair.exchange()
    #expect(try pair.laptop.todoTexts == ["After", "Before", "Not yet sent"])
    #expect(try pair.desktop.todoTexts == ["After", "Before", "Not yet sent"])
  }

  @Test func aRekeyFromAnyClientFirstFetchesWhatIsUnderTheOldKey() throws {
    let pair = try SyncedPair()
    try pair.setOnline(false)
    try pair.desktop.shell("ctl todo add Sent; ctl sync now")

    try pair.laptop.send(["action": "sync.rekey"])

    try eventually(equals: false) { try pair.laptop.send(["query": "sync"])["value"]["isBusy"] }
    #expect(try pair.laptop.todoTexts == ["Sent"])
    #expect(try pair.laptop.ctl("sync", "code").lines != [pair.code])
  }

  @Test func leavingKeepsTheRecordsAndRemovesTheKey() throws {
    let pair = try SyncedPair { laptop, _ in try laptop.addTodo("Kept") }
    try pair.desktop.ctl("sync", "leave")
    #expect(try pair.desktop.todoTexts == ["Kept"])
    #expect(try pair.desktop.get("/sync") == ["status": "unset"])
    #expect(try Files.list(pair.desktop.data + "/sync") == [])
  }

  @Test func aWipeErasesNoOtherMachine() throws {
    let pair = try SyncedPair { laptop, _ in try laptop.addTodo("Kept") }
    try pair.desktop.ctl("send", "wipe", "confirm=true")
    try pair.laptop.ctl("sync", "now")
    #expect(try pair.laptop.todoTexts == ["Kept"])
    #expect(try pair.desktop.get("/sync") == ["status": "unset"])
    #expect(try pair.desktop.ctl("undo").output.contains("Sync stays off"))
  }

  @Test func aNewKeyWithoutTheOldOneSaysThatTheOthersGoOn() throws {
    let pair = try SyncedPair()
    #expect(try pair.laptop.ctl("sync", "rekey").output.contains("They stop"))
    try pair.laptop.shell("rm .local/share/vigil/sync/*")
    #expect(try pair.laptop.ctl("sync", "rekey").output.contains("cannot be told to stop"))
  }

  @Test func settingUpElsewhereSaysHowToGoBack() throws {
    let pair = try SyncedPair()
    let output = try pair.laptop.ctl("sync", "setup", pair.target + "2").output
    #expect(output.contains("To go back, run \"ctl sync join \(pair.target)\""))
  }

  @Test func aSecondSetupInPlaceOfAJoinIsPointedOut() throws {
    let laptop = try Sandbox()
    let desktop = try Sandbox()
    let target = laptop.root + "/Sync"
    try laptop.setUpSync(at: target)
    #expect(try desktop.ctl("sync", "setup", target).output.contains("If you meant to sync with"))
    try laptop.ctl("sync", "now")
    #expect(try laptop.shell("ctl doctor || true").output.contains("No other machine has this key"))
  }

  @Test func aPurgeLeavesDeletedTextInNoFileOfTheStoreOrTheTarget() throws {
    let pair = try SyncedPair { laptop, _ in try laptop.addTodo("Soon forgotten") }
    let before = try pair.files
    try pair.laptop.ctl("todo", "rm", "1")
    try pair.laptop.ctl("send", "purge", "confirm=true")
    try eventually { try Set(pair.files).isDisjoint(with: before) }
    try pair.laptop.daemon.stop()
    #expect(try pair.laptop.files(containing: "Soon forgotten") == [])
    try pair.desktop.waitFor("/todos", toBe: [:])
    try pair.desktop.daemon.stop()
    let contents = try pair.laptop.syncContents(of: pair.folder, code: pair.code)
    #expect(contents.contains(#""deleted":true"#))
    #expect(!contents.contains("Soon forgotten"))
  }

  @Test func aLostKeyIsNamedAndJoiningAgainCuresIt() throws {
    let pair = try SyncedPair()
    try pair.desktop.shell("rm .local/share/vigil/sync/*")
    try pair.desktop.addTodo("Waits")
    #expect(
      try pair.desktop.ctl("sync", "now", status: 1).errors.contains("The key cannot be read"))
    try pair.desktop.joinSync(at: pair.target, code: pair.code)
    try eventually(equals: ["Waits"]) { try pair.laptop.todoTexts }
  }
}
