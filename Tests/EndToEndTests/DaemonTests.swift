import Client
import Core
import Glibc
import Harness
import Posix
import Testing

struct DaemonTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func everythingIsPrivateAndSIGTERMEndsItCleanly() throws {
    try sandbox.send(["action": "start"])
    #expect(try sandbox.shell("find run/vigil .local/share/vigil -perm /077").output == "")
    #expect(try sandbox.daemon.stop() == 0 && !Files.exists(sandbox.socket))
    #expect(try sandbox.ctl("status", status: 3).errors.contains("systemctl --user"))
  }

  @Test func aSecondDaemonLeavesTheFirstAlone() throws {
    #expect(
      try sandbox.run(["env", "XDG_DATA_HOME=\(sandbox.root)/other", "vigild"], status: 1).errors
        .contains(
          "already listening"))
    #expect(
      try sandbox.run(["env", "VIGIL_SOCKET=\(sandbox.root)/other.socket", "vigild"], status: 1)
        .errors.contains(
          "another vigild"))
    #expect(try sandbox.send(["action": "start"])["rev"] == 1)
  }

  @Test func aFileThatIsNotASocketIsNotReplaced() throws {
    try sandbox.write("mine", to: "file")
    try sandbox.run(["env", "VIGIL_SOCKET=\(sandbox.root)/file", "vigild"], status: 1)
    #expect(try sandbox.read("file") == "mine")
  }

  @Test(arguments: [
    ("truncate -s 5000 vigil.db", "--restore"), ("truncate -s 0 vigil.db", "--restore"),
    ("yes | head -c 40000 >vigil.db || :", "--restore"),
    ("sqlite3 vigil.db \"UPDATE records SET body = '{'\"", "--restore"),
    ("sqlite3 vigil.db 'PRAGMA user_version = 99'", "newer"),
  ])
  func aDamagedOrNewerDatabaseIsNamedKeptAndRestored(damage: String, cure: String) throws {
    let store = try sandbox.send(["watch": ""])["store"]
    try sandbox.send(["action": "start"])
    try sandbox.daemon.stop()
    try sandbox.shell("cd \(sandbox.data); \(damage); cp vigil.db ~/damaged")
    try sandbox.start()
    let refusal = try sandbox.refusal(["action": "finish"])
    #expect(refusal?.code == .storage && refusal?.message.contains(cure) == true)
    #expect(try sandbox.ctl("doctor", status: 1).output.contains(cure))
    try sandbox.shell(
      "cd \(sandbox.data); cmp vigil.db ~/damaged; vigild --restore; cmp vigil.db.aside-*Z ~/damaged"
    )
    #expect(
      try sandbox.get("/timers/fast/phase") == "running"
        && sandbox.send(["watch": ""])["store"] != store)
    try sandbox.run(["vigild", "--restore"], status: 1)
  }

  @Test func backupsRotate() throws {
    let suffix = try String(json: sandbox.send(["watch": ""])["store"]).suffix(8)
    try sandbox.shell(
      "mkdir -p \(sandbox.data)/backups; cd $_; touch vigil-2020-0{1,2}-{10..19}-\(suffix).db vigil-2019-01-01-00000000.db"
    )
    try sandbox.send(["action": "start"])
    try sandbox.daemon.stop()
    let days = try Files.list(sandbox.data + "/backups").dropLast().map {
      String($0.dropFirst(6).prefix(10))
    }
    #expect(days == ["2019-01-01", "2020-01-10", "2020-02-10"] + (14...19).map { "2020-02-\($0)" })
  }

  @Test func aReloadWithAMistakeKeepsTheLastGoodSettings() throws {
    try sandbox.configure("[fast]\ngoal = 18h\n[display]\nclock = 12")
    try sandbox.configure("[fast]\ngoal = 20h\ngaol = 1h")
    #expect(try sandbox.get("/timers/fast/goal") == 64800)
    #expect(
      try sandbox.ctl("doctor", status: 1).output.contains(
        "line 3: There is no key \"gaol\". The nearest is \"goal\".")
    )
  }

  /// What this release wrote and promised, which every later one must still open and run.
  @Test func theFirstReleasesDatabaseAndScriptStillWork() throws {
    let fixtures = Project.root + "/Tests/Fixtures/Release1"
    try sandbox.daemon.stop()
    try sandbox.shell("rm -r \(sandbox.data)/*; cp \(fixtures)/vigil.db \(sandbox.data)")
    try sandbox.start()
    let stored = try JSON(parsing: Project.text(fixtures + "/state.json"))
    #expect(try stored.patch(to: sandbox.get("")).allSatisfy { $0["op"] == "add" })
    #expect(try sandbox.run([fixtures + "/script"]).lines.last == "passed")
  }
}
