import Core
import Glibc
import Harness
import Host
import Posix
import Testing

struct ShareTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func share() throws -> JSON {
    try sandbox.ctl("send", "share")
    try eventually { try sandbox.get("/timers/fast/sharingStatus") != "uploading" }
    return try sandbox.get("/timers/fast")
  }

  @Test func sharingNeedsATimerAndATarget() throws {
    #expect(try sandbox.refusal(["action": "share"])?.message.contains("start") == true)
    try sandbox.send(["action": "start"])
    #expect(try sandbox.refusal(["action": "share"])?.message.contains("[share]") == true)
    #expect(try !Project.text("/proc/\(sandbox.daemon.id)/maps").contains("libcurl"))
  }

  @Test(.enabled(if: Project.hasProgram("ntfy") || Environment["CI"] != nil))
  func aFriendReadsItFromAProtectedNtfyTopic() throws {
    let address = "127.0.0.1:\(try WebServer.freePort())"
    sandbox.environment["NTFY_AUTH_FILE"] = sandbox.root + "/auth.db"
    sandbox.environment["NTFY_AUTH_DEFAULT_ACCESS"] = "read-only"
    let server = try sandbox.spawn(["ntfy", "serve", "--listen-http", address])
    try eventually {
      try sandbox.run(["curl", "-sf", address + "/v1/health"]).json["healthy"] == true
    }
    let added = try sandbox.shell(
      "NTFY_PASSWORD=pw ntfy user add --role=admin me; ntfy token add me")
    let token = try #require((added.output + added.errors).words.first { $0.hasPrefix("tk_") })
    let friend = try sandbox.spawn(["curl", "-sN", address + "/fasts/json"])
    try eventually { friend.lines.count == 1 }
    try sandbox.send(["action": "start", "at": (Instant.now + -28800).json])
    try sandbox.configure("[share]\nurl = http://\(address)/fasts")
    #expect(
      try share()["sharingError"].string?.contains("403") == true
        && sandbox.ctl("doctor", status: 1).output.contains("403"))
    try sandbox.configure("[share]\nurl = http://\(address)/fasts\nname = Zoë\ntoken = \(token)")
    #expect(try share()["sharingStatus"] == "shared")
    try eventually {
      try JSON(parsing: friend.lines.last ?? "")["message"] == "Zoë's fast is at 8h of 16h (50%)."
    }
    try sandbox.run(["grep", "-r", token, sandbox.data], status: 1)
    try server.stop(SIGKILL)
  }

  @Test func aCrashResumesAShareAndUndoDoesNotRepeatIt() throws {
    let server = try WebServer { _ in .hang }
    try sandbox.configure("[share]\nkind = webhook\nurl = \(server.url)/hook\nauto = start, finish")
    try sandbox.send(["action": "start"])
    try eventually { server.requests.count == 1 }
    server.answer { _ in .send(200, "") }
    try sandbox.restart(SIGKILL)
    try eventually { try sandbox.get("/timers/fast/sharingStatus") == "shared" }
    for action in ["undo", "redo", "save"] { try sandbox.send(["action": action.json]) }
    try eventually { server.requests.count >= 3 }
    #expect(
      try server.requests.map { try JSON(parsing: $0.body)["event"] } == [
        "start", "start", "finish",
      ])
  }

  @Test func sharesGoOutInOrderAndAFailureAfterSaveIsKept() throws {
    let server = try WebServer { _ in .send(403, "") }
    try sandbox.send(["action": "start"])
    try sandbox.configure("[share]\nkind = webhook\nurl = \(server.url)")
    try sandbox.send([
      "batch": .array(["share", "share", "finish", "share", "save"].map { ["action": $0] })
    ])
    try eventually { try sandbox.get("/timers/fast/sharingError").string?.contains("403") == true }
    #expect(
      try server.requests.map { try JSON(parsing: $0.body)["phase"] } == ["running", "finished"])
  }

  @Test func anUntrustedCertificateIsRefused() throws {
    let port = try WebServer.freePort()
    try sandbox.shell(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=127.0.0.1"
    )
    let server = try sandbox.spawn([
      "openssl", "s_server", "-key", "key", "-cert", "cert", "-www", "-accept", "127.0.0.1:\(port)",
    ])
    try eventually { server.output.contains("ACCEPT") }
    try sandbox.configure("[share]\nurl = https://me:hunter2@127.0.0.1:\(port)/private-topic")
    try sandbox.send(["action": "start"])
    #expect(try share()["sharingError"].string?.contains("certificate") == true)
    let shown = try sandbox.daemon.errors + sandbox.ctl("export").output
    #expect(!shown.contains("hunter2") && !shown.contains("private-topic"))
  }
}
