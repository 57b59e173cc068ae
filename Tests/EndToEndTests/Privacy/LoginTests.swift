import Core
import Harness
import Testing

/// Which servers are sent a credential, how, and how often.
struct LoginTests {
  private static let basicChallenge = #"WWW-Authenticate: Basic realm="dav""#
  private static let digestChallenge = #"WWW-Authenticate: Digest realm="dav", nonce="1""#
  private static let login = "user = me\npassword = pw\n"
  private static let emptyListing = "<multistatus/>"

  let first: WebServer
  let second: WebServer

  init() throws {
    first = try WebServer(Self.asking(Self.basicChallenge))
    second = try WebServer(Self.asking(Self.basicChallenge))
  }

  // MARK: Each credential has its server

  @Test func aNewSyncTargetIsNotSentTheOldPassword() throws {
    let sandbox = try Sandbox(config: Machines.offline + Self.login)
    try sandbox.setUpSync(at: first.url)
    try sandbox.restart()

    let errors = try sandbox.ctl("sync", "setup", second.url, status: 1).errors

    #expect(second.logins == [])
    #expect(errors.contains("The password under [sync] is for \(first.url), so it was not sent."))
  }

  @Test(arguments: ["password = other", "server = SECOND"])
  func aNewSyncTargetIsSentWhatIsMeantForIt(setting: String) throws {
    let sandbox = try Sandbox(config: Machines.offline + Self.login)
    try sandbox.setUpSync(at: first.url)
    try sandbox.configure(
      Machines.offline + Self.login + setting.replacing("SECOND", with: second.url))

    try sandbox.setUpSync(at: second.url)

    #expect(second.logins.count == 1)
  }

  @Test func aPasswordFromRelease2BelongsToTheTargetThatItWasUsedWith() throws {
    let sandbox = try Sandbox(config: Machines.offline + Self.login)
    try sandbox.setUpSync(at: first.url)
    try sandbox.shell("rm -r \(sandbox.data)/logins")
    try sandbox.restart()

    try sandbox.ctl("sync", "setup", second.url, status: 1)

    #expect(second.logins == [])
  }

  @Test func aNewShareAddressIsNotSentTheOldToken() throws {
    let sandbox = try Sandbox(config: "[share]\ntoken = tk_1\nurl = \(first.url)/topic")
    try sandbox.ctl("start")
    #expect(try share(from: sandbox) == nil)
    try sandbox.configure("[share]\ntoken = tk_1\nurl = \(second.url)/topic")

    #expect(try share(from: sandbox)?.contains("so it was not sent") == true)

    #expect(first.logins == ["Bearer tk_1"])
    #expect(second.logins == [])
  }

  @Test(.needsNtfy)
  func anotherPhoneServerIsNotSentTheToken() throws {
    let sandbox = try Sandbox()
    let ntfy = try Ntfy(sandbox)
    ntfy.requireLogins(anonymousAccess: "read-write")
    try ntfy.start()
    try sandbox.configure("[phone]\ntoken = \(ntfy.addUser())")
    try sandbox.ctl("phone", "setup", ntfy.url)

    let errors = try sandbox.ctl("phone", "setup", second.url, status: 1).errors

    #expect(!second.requests.isEmpty)
    #expect(second.logins == [])
    #expect(errors.contains("needs a login"))
    try ntfy.stop()
  }

  // MARK: Basic

  @Test func aServerThatDoesNotAskIsSentNoPassword() throws {
    first.answer { _ in .send(200, "<html>Log in</html>") }
    let sandbox = try Sandbox(config: Machines.offline + Self.login)
    try sandbox.ctl("sync", "setup", first.url, status: 1)
    #expect(first.logins == [])
  }

  @Test(arguments: [200, 401])
  func basicNeverFollowsDigest(status: Int) throws {
    first.answer(with: Self.asking(Self.digestChallenge))
    let sandbox = try Sandbox(config: Machines.offline + Self.login)
    try sandbox.setUpSync(at: first.url)
    try sandbox.restart()
    first.answer { _ in .send(status, "<html>Log in</html>", headers: [Self.basicChallenge]) }

    let errors = try sandbox.ctl("sync", "now", status: 1).errors

    #expect(first.logins.allSatisfy { $0.hasPrefix("Digest ") })
    #expect(errors.contains(status == 200 ? "login page" : "has used Digest before"))
  }

  @Test func basicGoesToAnotherMachineOverHTTPOnlyIfThatIsAllowed() throws {
    let sandbox = try machineBehindProxy(config: Machines.offline + Self.login)

    let errors = try sandbox.ctl("sync", "setup", "http://nas.example/vigil", status: 1).errors
    #expect(first.logins == [])
    #expect(errors.contains("set allow_http_login = nas.example under [network]"))

    try sandbox.ctl("config", "set", "network.allow_http_login", "nas.example")
    try sandbox.setUpSync(at: "http://nas.example/vigil")
    #expect(first.logins == ["Basic bWU6cHc="])
  }

  @Test(arguments: ["token = tk_1\nurl = http://127.example/t", "url = http://me:pw@nas.example/t"])
  func aShareSendsNoCredentialToAnotherMachineOverHTTP(settings: String) throws {
    let sandbox = try machineBehindProxy(config: "[share]\n" + settings)
    try sandbox.ctl("start")

    let error = try share(from: sandbox)

    #expect(first.logins == [])
    #expect(error?.contains("anyone on the network could read it") == true)
  }

  @Test func ntfyAsksForAPasswordByForbidding() throws {
    first.answer { request in .send(request.headers["authorization"] == nil ? 403 : 200, "") }
    let url = first.url.replacing("//", with: "//me:pw@")
    let sandbox = try Sandbox(config: "[share]\nurl = \(url)/topic")

    try sandbox.ctl("start")

    #expect(try share(from: sandbox) == nil)
    #expect(first.requests.map { $0.headers["authorization"] } == [nil, "Basic bWU6cHc="])
  }

  // MARK: Pauses

  @Test func changesDoNotRepeatARefusedLogin() throws {
    let sandbox = try Sandbox(config: "[sync]\n" + Self.login)
    try sandbox.setUpSync(at: first.url)
    first.answer { _ in .send(401, "", headers: [Self.basicChallenge]) }
    try sandbox.ctl("sync", "now", status: 1)
    let tries = first.requests.count

    try failRounds(3, on: sandbox)
    #expect(first.requests.count == tries)

    first.answer(with: Self.asking(Self.basicChallenge))
    try sandbox.ctl("sync", "now")
  }

  @Test func retryAfterHoldsEvenWhatTheUserAsksFor() throws {
    let sandbox = try Sandbox(config: "[sync]\n" + Self.login)
    try sandbox.setUpSync(at: first.url)
    first.answer { _ in .send(503, "", headers: ["Retry-After: 600"]) }
    try sandbox.ctl("sync", "now", status: 1)
    let tries = first.requests.count

    let errors = try sandbox.ctl("sync", "now", status: 1).errors
    try failRounds(2, on: sandbox)

    #expect(first.requests.count == tries)
    #expect(errors.contains("It asked for a pause of 10m."))
  }

  @Test func syncGoesOnAfterThePauseThatWasAskedFor() throws {
    let sandbox = try Sandbox(config: "[sync]\n" + Self.login)
    try sandbox.setUpSync(at: first.url)
    first.answer { _ in .send(429, "", headers: ["Retry-After: 1"]) }
    try sandbox.ctl("sync", "now", status: 1)
    first.answer(with: Self.asking(Self.basicChallenge))

    try eventually { try sandbox.get("/sync")["error"].isNull }
  }

  /// Returns the reason if it fails.
  private func share(from sandbox: Sandbox) throws -> String? {
    try sandbox.ctl("share")
    try eventually { try sandbox.get("/timers/fast/sharingStatus") != "uploading" }
    return try sandbox.get("/timers/fast")["sharingError"].string
  }

  /// Makes changes, and waits until the round for each has failed.
  private func failRounds(_ count: Int, on sandbox: Sandbox) throws {
    let failures = "SELECT body ->> 'failures' FROM records WHERE kind = 'local.links'"
    for number in 1...count {
      let before = try sandbox.run(["sqlite3", sandbox.database, failures]).output
      try sandbox.addTodo("\(number)")
      try eventually { try sandbox.run(["sqlite3", sandbox.database, failures]).output != before }
    }
  }

  /// `first` gets all of its requests for other machines.
  private func machineBehindProxy(config: String) throws -> Sandbox {
    let sandbox = try Sandbox(config: config, starts: false)
    sandbox.environment["http_proxy"] = first.url
    try sandbox.start()
    return sandbox
  }

  /// Takes any login, and keeps nothing.
  private static func asking(_ challenge: String)
    -> @Sendable (WebServer.Request) -> WebServer.Reply
  {
    { request in
      guard request.headers["authorization"] != nil else {
        return .send(401, "", headers: [challenge])
      }
      return request.method == "PROPFIND" ? .send(207, emptyListing) : .send(201, "")
    }
  }
}

extension WebServer {
  /// Each different `Authorization` header that it has been sent.
  var logins: Set<String> { Set(requests.compactMap { $0.headers["authorization"] }) }
}
