import Core
import Harness
import Testing

/// Servers that need a login, have limits, or will not do.
@Suite(.needsNtfy)
struct PhoneServerTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aLoginThatIsNeededIsNamed() throws {
    let ntfy = try start(anonymousAccess: "deny-all")
    try sandbox.ctl("phone", "setup", ntfy.url, status: 1)
    try expectNamed("needs a login", cure: "Set token under [phone]")
  }

  @Test func aServerThatForbidsTapsIsRefusedWithItsMissingCommand() throws {
    let ntfy = try start(anonymousAccess: "deny-all")
    try sandbox.configure("[phone]\ntoken = \(ntfy.addUser())")

    let errors = try sandbox.ctl("phone", "setup", ntfy.url, status: 1).errors
    let command = try #require(errors.split(separator: "\"").first { $0.hasPrefix("ntfy access") })
    #expect(try sandbox.get("/phone/problem") == "tapsForbidden")
    try sandbox.shell(String(command))

    #expect(try sandbox.ctl("phone", "setup", ntfy.url).output.contains("Google and Apple"))
    try ntfy.stop()
  }

  @Test func unpairingTakesTheTapsOffTheServer() throws {
    let ntfy = try start()
    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)
    let taps = try String(json: app.button("Start")["url"])
    try app.tap("Start")
    try sandbox.ctl("phone", "check")
    try app.tap("Finish")

    try sandbox.ctl("phone", "off")

    let events = try sandbox.run(["curl", "-sf", taps + "/json?poll=1&sched=1"]).jsonLines
    #expect(events.filter { $0["event"] == "message" } == [])
    #expect(try sandbox.records("/history").count == 1)
    try ntfy.stop()
  }

  @Test func theButtonsHaveNoTokenWhereTapsNeedNone() throws {
    let ntfy = try start(anonymousAccess: "deny-all")
    try allowTaps()
    let app = try pairWithToken(through: ntfy)

    try app.tap("Start")
    try sandbox.ctl("phone", "check")

    #expect(try sandbox.get("/timers/fast/phase") == "running")
    #expect(try !app.card.description.contains("tk_"))
    try ntfy.stop()
  }

  @Test func aServerThatGainsLoginsIsCuredWithoutPairingAgain() throws {
    let ntfy = try start()
    var app = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try ntfy.stop()
    ntfy.requireLogins(anonymousAccess: "deny-all")
    try ntfy.start()
    try sandbox.ctl("phone", "check", status: 1)
    try expectNamed("needs a login", cure: "Set token under [phone]")

    app.token = try ntfy.addUser()
    try sandbox.configure("[phone]\ntoken = \(app.token ?? "")")

    try eventually { try sandbox.get("/phone")["problem"] == "tapsForbidden" }
    try sandbox.ctl("start")
    try eventually(equals: 1) { try app.waiting.count }
    #expect(try !app.received.description.contains("tk_"))

    try allowTaps()
    try sandbox.ctl("phone", "check")
    try app.tap("Finish")
  }

  @Test func aGoodTokenThatIsForbiddenAtTimesIsNoProblem() throws {
    let ntfy = try start(anonymousAccess: "deny-all")
    try allowTaps()
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .forbidsAtTimes)
    try sandbox.configure("[phone]\ntoken = \(ntfy.addUser())")

    try sandbox.ctl("phone", "setup", proxy.url)
    try sandbox.ctl("start")
    try sandbox.ctl("phone", "check")

    #expect(try sandbox.get("/phone/status") == "ready")
    #expect(try !sandbox.daemon.errors.contains("login"))
    try ntfy.stop()
  }

  @Test func aTokenThatIsAlwaysForbiddenIsNamed() throws {
    let server = try WebServer { _ in .send(403, "") }
    try sandbox.configure("[phone]\ntoken = tk_0")
    try sandbox.ctl("phone", "setup", server.url, status: 1)
    try expectNamed("does not accept the token", cure: "Set token under [phone]")
  }

  @Test func aSpentQuotaIsNamed() throws {
    // Pairing takes three messages, and the card and the alert one each.
    let ntfy = try start(["--visitor-message-daily-limit", "5"])
    try sandbox.ctl("start")
    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)

    try sandbox.ctl("stop")
    try sandbox.ctl("phone", "check", status: 1)

    try expectNamed("quota of messages", cure: "cannot be withdrawn")
    #expect(try app.waiting.count == 1)
    try ntfy.stop()
  }

  @Test func aServerWithoutSequenceIDsIsNamed() throws {
    let ntfy = try start()
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .old)
    try sandbox.ctl("phone", "setup", proxy.url, status: 1)
    try expectNamed("too old", cure: "2.16")
    try ntfy.stop()
  }

  @Test(arguments: [["--message-delay-limit", "1d"], ["--cache-duration", "0"]])
  func aServerThatCannotKeepATapIsRefused(options: [String]) throws {
    let ntfy = try start(options)
    try sandbox.ctl("phone", "setup", ntfy.url, status: 1)
    #expect(try sandbox.get("/phone/problem") == "unsuitable")
    try ntfy.stop()
  }

  @Test func aServerThatStoresInBatchesWillDo() throws {
    let batches = ["--cache-batch-size", "100", "--cache-batch-timeout", "1s"]
    let ntfy = try start(batches + ["--cache-file", "cache.db"])
    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)

    try sandbox.shell("ctl start; ctl adjust 17h; ctl adjust 18h; ctl phone check")

    try eventually(equals: 1) { try app.waiting.count }
    try ntfy.stop()
  }

  @Test(arguments: [
    WebServer.Reply.send(200, "<html>Log in</html>"), .send(200, "ok"), .send(404, ""),
    .send(302, "", headers: ["Location: /login"]),
  ])
  func whatIsNoNtfyServerIsRefused(reply: WebServer.Reply) throws {
    let server = try WebServer { _ in reply }
    try sandbox.ctl("phone", "setup", server.url, status: 1)
    try sandbox.ctl("phone", "off")
    #expect(try sandbox.get("/phone") == ["status": "unset"])
  }

  @Test func aServersClockThatIsAheadIsAllowedFor() throws {
    let ntfy = try start()
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .clockAhead(seconds: 90))
    let app = try PhoneApp(pairing: sandbox, through: proxy.url)

    let tapped = try app.tap("Start", secondsAgo: Length.hour) - 90
    try sandbox.ctl("phone", "check")

    #expect(try abs(Instant(json: sandbox.get("/timers/fast/start")) - tapped) <= 5)
    try proxy.set(.clockAhead(seconds: Length.hour))
    try sandbox.ctl("phone", "check", status: 1)
    try expectNamed("The clocks of", cure: "Correct the clock")
    try ntfy.stop()
  }

  @Test func aTapThatMayHaveExpiredIsNamed() throws {
    let ntfy = try start()
    _ = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try sandbox.daemon.stop()
    let lastChecked = JSON.secondsAgo(5 * Day.length)
    let update = """
      UPDATE records SET body = json_set(CAST(body AS TEXT), '$.checked', json('\(lastChecked)'))
      WHERE kind = 'local.pairings'
      """
    try sandbox.run(["sqlite3", sandbox.database, update])

    try sandbox.start()
    try sandbox.ctl("phone", "check")

    try expectNamed("may have expired", cure: "ctl history add", doctorStatus: 0)
    try ntfy.stop()
  }

  @Test func lostTopicsAreNamedAndSettingUpCuresThat() throws {
    let ntfy = try start()
    _ = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try sandbox.shell("rm \(sandbox.data)/phone/*")
    try sandbox.ctl("phone", "check", status: 1)
    try expectNamed("topics cannot be read", cure: "Pair again")

    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)

    #expect(try app.shown["card"] != nil)
    try ntfy.stop()
  }

  private func start(_ options: [String] = [], anonymousAccess: String? = nil) throws -> Ntfy {
    let ntfy = try Ntfy(sandbox)
    if let anonymousAccess { ntfy.requireLogins(anonymousAccess: anonymousAccess) }
    try ntfy.start(options)
    return ntfy
  }

  private func allowTaps() throws {
    try sandbox.run(["ntfy", "access", "everyone", "vigil-taps-*", "write-only"])
  }

  private func pairWithToken(through ntfy: Ntfy) throws -> PhoneApp {
    let token = try ntfy.addUser()
    try sandbox.configure("[phone]\ntoken = \(token)")
    return try PhoneApp(pairing: sandbox, through: ntfy.url, token: token)
  }

  private func expectNamed(_ problem: String, cure: String, doctorStatus: Int32 = 1) throws {
    let reports = [try sandbox.ctl("phone"), try sandbox.ctl("doctor", status: doctorStatus)]
    for report in reports {
      #expect(report.output.contains(problem))
      #expect(report.output.contains(cure))
    }
  }
}
