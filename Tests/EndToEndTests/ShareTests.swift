import Core
import Glibc
import Harness
import Host
import Posix
import Testing

/// Telling a friend how a fast is going, through ntfy or a webhook.
struct ShareTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func sharingNeedsATimer() throws {
    let refusal = try sandbox.sendRefused(["action": "share"])
    #expect(
      refusal.withCommands
        == #"The fast is idle, so there is nothing to share. "ctl start" starts it."#)
  }

  @Test func sharingNeedsATarget() throws {
    try sandbox.send(["action": "start"])
    let refusal = try sandbox.sendRefused(["action": "share"])
    #expect(refusal.code == .notConfigured)
    #expect(refusal.message.contains("Set url under [share] in config.ini"))
  }

  @Test(arguments: [("ntfy", "x-sequence-id"), ("webhook", "idempotency-key")])
  func aShareThatIsSentAgainCanBeToldFromANewOne(kind: String, header: String) throws {
    let server = try WebServer { _ in .hang }
    try sandbox.configure("[share]\nkind = \(kind)\nurl = \(server.url)/topic")
    try sandbox.shell("ctl start; ctl share")
    try eventually(equals: 1) { server.requests.count }
    server.answer { _ in .send(200, "") }

    try sandbox.restart(SIGKILL)
    try sandbox.waitFor("/timers/fast/sharingStatus", toBe: "shared")
    _ = try share()

    let ids = server.requests.compactMap { $0.headers[header] }
    try #require(ids.count == 3)
    #expect(ids[0] == ids[1])
    #expect(ids[1] != ids[2])
  }

  @Test func libcurlIsNotLoadedWithoutATarget() throws {
    _ = try sandbox.sendRefused(["action": "share"])
    try sandbox.send(["action": "start"])
    _ = try sandbox.sendRefused(["action": "share"])

    let mappings = try Project.text("/proc/\(sandbox.daemon.id)/maps").lines
    let ofLibcurl = mappings.filter { $0.contains("libcurl") }
    #expect(ofLibcurl == [])
  }

  @Test(.needsNtfy)
  func aProtectedNtfyTopicRefusesAShareWithoutAToken() throws {
    let ntfy = try startNtfy()
    try sandbox.send(["action": "start"])
    try sandbox.configure("[share]\nurl = \(ntfy.topic)")

    let error = try #require(try share()["sharingError"].string)

    #expect(error.contains("HTTP 403"))
    let report = try sandbox.ctl("doctor", status: 1).output
    #expect(report.contains("HTTP 403"))
    try ntfy.server.stop()
  }

  @Test(.needsNtfy)
  func aFriendReadsItOnceTheTokenIsSet() throws {
    let ntfy = try startNtfy()
    let token = try ntfy.server.addUser()
    let friend = try sandbox.spawn(["curl", "-sN", ntfy.topic + "/json"])
    try eventually(equals: 1) { friend.lines.count }
    try sandbox.send(["action": "start", "at": .secondsAgo(8 * 3600)])
    try sandbox.configure("[share]\nurl = \(ntfy.topic)")
    let withoutToken = try share()
    try #require(withoutToken["sharingError"].string != nil)

    try sandbox.configure("[share]\nurl = \(ntfy.topic)\nname = Zoë\ntoken = \(token)")
    let withToken = try share()

    #expect(withToken["sharingStatus"] == "shared")
    try eventually(equals: "Zoë's fast is at 8h of 16h (50%).") {
      try friend.jsonLines.last?["message"].string
    }
    let filesWithToken = try sandbox.files(containing: token)
    #expect(filesWithToken == [])
    try ntfy.server.stop()
  }

  @Test(.needsNtfy)
  func aShareArrivesThoughNtfyForbidsItsTokenAtFirst() throws {
    let ntfy = try startNtfy()
    let token = try ntfy.server.addUser()
    let proxy = try FaultyProxy(sandbox, before: ntfy.server, fault: .forbidsAtTimes)
    let topic = ntfy.topic.replacing(ntfy.server.url, with: proxy.url)
    try sandbox.configure("[share]\nurl = \(topic)\ntoken = \(token)\nauto = start")

    try sandbox.send(["action": "start"])

    try sandbox.waitFor("/timers/fast/sharingStatus", toBe: "shared")
    let messages = try sandbox.run(["curl", "-s", ntfy.topic + "/json?poll=1"]).jsonLines
    #expect(messages.count == 1)
    try ntfy.server.stop()
  }

  @Test(.needsNtfy)
  func aGoalThatPassedWithoutANetworkArrivesOnceThatIsBack() throws {
    let address = "127.0.0.1:\(try WebServer.freePort())"
    try sandbox.configure("[share]\nurl = http://\(address)/fasts\nauto = start, goal")
    try sandbox.startFastPastItsGoal()
    try eventually(contains: "Not shared yet: \(address)") { try sandbox.ctl("status").output }
    try sandbox.restart(SIGKILL)
    try eventually(contains: "connect") { try sandbox.daemon.errors }

    let server = try sandbox.spawn(["ntfy", "serve", "--listen-http", address])

    try eventually(equals: "shared", seconds: 120) { try sandbox.get("/timers/fast/sharingStatus") }
    let messages = try sandbox.run(["curl", "-s", address + "/fasts/json?poll=1"]).jsonLines
    #expect(messages.map { $0["message"] } == ["The fast reached its goal: 1h of 1h."])
    try server.stop(SIGKILL)
  }

  @Test func aLoginPageInTheWayDoesNotEndAnAutomaticShare() throws {
    let server = try WebServer { _ in .send(302, "", headers: ["Location: /login"]) }
    try sandbox.configure("[share]\nurl = \(server.url)\nauto = start")
    try sandbox.send(["action": "start"])
    try eventually(contains: "HTTP 302") { try sandbox.get("/timers/fast/sharingError").string }

    server.answer { _ in .send(200, "") }

    try sandbox.waitFor("/timers/fast/sharingStatus", toBe: "shared")
  }

  @Test func doctorDoesNotAskForASecondShareWhileOneIsQueued() throws {
    let server = try WebServer { _ in .send(503, "") }
    try sandbox.configure("[share]\nurl = \(server.url)\nauto = start")
    try sandbox.send(["action": "start"])
    try eventually(contains: "HTTP 503") { try sandbox.get("/timers/fast/sharingError").string }

    let report = try sandbox.ctl("doctor", status: 1).output

    #expect(report.contains("The share is tried again by itself."))
    #expect(!report.contains("ctl send share"))
  }

  @Test func aCrashResumesAShareAndUndoDoesNotRepeatIt() throws {
    let server = try WebServer { _ in .hang }
    try sandbox.configure("[share]\nkind = webhook\nurl = \(server.url)/hook\nauto = start, finish")
    try sandbox.send(["action": "start"])
    try eventually(equals: 1) { server.requests.count }

    server.answer { _ in .send(200, "") }
    try sandbox.restart(SIGKILL)
    try sandbox.waitFor("/timers/fast/sharingStatus", toBe: "shared")
    try sandbox.send(["action": "undo"])
    try sandbox.send(["action": "redo"])
    // Shares go out in order, so a repeated one would come before this one.
    try sandbox.send(["action": "save"])

    try eventually { server.requests.count >= 3 }
    let events = try bodies(sentTo: server).map { $0["event"] }
    #expect(events == ["start", "start", "finish"])
  }

  @Test func sharesGoOutInOrderAndAFailureAfterSaveIsKept() throws {
    let server = try WebServer { _ in .send(403, "") }
    try sandbox.send(["action": "start"])
    try sandbox.configure("[share]\nkind = webhook\nurl = \(server.url)")

    try sandbox.send([
      "batch": [
        ["action": "share"],
        ["action": "share"],
        ["action": "finish"],
        ["action": "share"],
        ["action": "save"],
      ]
    ])

    try eventually(contains: "HTTP 403") { try sandbox.get("/timers/fast/sharingError").string }
    let phases = try bodies(sentTo: server).map { $0["phase"] }
    #expect(phases == ["running", "finished"])
  }

  @Test func anUntrustedCertificateIsRefusedWithoutShowingTheURL() throws {
    let timer = try shareWithUntrustedServer()

    let error = try #require(timer["sharingError"].string)
    #expect(error.contains("certificate"))
    let log = try sandbox.daemon.errors
    let export = try sandbox.ctl("export").output
    for secret in ["hunter2", "private-topic"] {
      #expect(!log.contains(secret))
      #expect(!export.contains(secret))
    }
  }

  /// Shares the fast, waits until that has gone well or badly, and returns the timer.
  private func share() throws -> JSON {
    try sandbox.ctl("send", "share")
    try eventually { try sandbox.get("/timers/fast/sharingStatus") != "uploading" }
    return try sandbox.get("/timers/fast")
  }

  private func bodies(sentTo server: WebServer) throws -> [JSON] {
    try server.requests.map { try JSON(parsing: $0.body) }
  }

  /// Starts a real ntfy server, whose topics anyone may read but only a user may write to.
  private func startNtfy() throws -> (server: Ntfy, topic: String) {
    let server = try Ntfy(sandbox)
    server.requireLogins(anonymousAccess: "read-only")
    try server.start()
    return (server, server.url + "/fasts")
  }

  /// Shares a fast with a server that has signed its own certificate, and returns the timer.
  private func shareWithUntrustedServer() throws -> JSON {
    let address = "127.0.0.1:\(try WebServer.freePort())"
    try sandbox.run([
      "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
      "-keyout", "key", "-out", "cert", "-subj", "/CN=127.0.0.1",
    ])
    let server = try sandbox.spawn([
      "openssl", "s_server", "-key", "key", "-cert", "cert", "-www", "-accept", address,
    ])
    defer { withExtendedLifetime(server) {} }
    try eventually(contains: "ACCEPT") { server.output }
    try sandbox.configure("[share]\nurl = https://me:hunter2@\(address)/private-topic")
    try sandbox.send(["action": "start"])
    return try share()
  }
}
