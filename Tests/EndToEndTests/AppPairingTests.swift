import Core
import Glibc
import Harness
import Testing

/// `ctl app` with a real relay. The page's side is in `Tests/App`.
@Suite(.needsNtfy)
struct AppPairingTests {
  let sandbox: Sandbox
  let ntfy: Ntfy

  init() throws {
    sandbox = try Sandbox(config: "[app]\nurl = https://app.example")
    ntfy = try Ntfy(sandbox)
  }

  @discardableResult
  private func pair() throws -> JSON {
    try ntfy.start()
    return try sandbox.ctl("app", "pair", ntfy.url, "--json").json
  }

  private func messagesUsed() throws -> Int {
    try Int(json: sandbox.run(["curl", "-sf", ntfy.url + "/v1/account"]).json["stats"]["messages"])
  }

  @Test func theQRCodeHoldsTheLink() throws {
    let link = try pair()["link"]

    #expect(try sandbox.scanQRCode(in: sandbox.ctl("app", "link").lines).json == [link])
  }

  @Test func theSecretIsInItsOwnFileAlone() throws {
    let secret = try #require(pair()["link"].string?.suffix(43))
    try sandbox.restart()

    let shown = try sandbox.shell(
      "ctl export; ctl get ''; ctl log; ctl app devices; ctl doctor || true")
    #expect(!(shown.output + sandbox.daemonLogs).contains(secret))
    #expect(
      try sandbox.files(containing: String(secret)).map { path in path.hasSuffix(".device") } == [
        true
      ])
  }

  @Test func eachPairingIsOneMorePhone() throws {
    try pair()
    try sandbox.ctl("app", "pair", ntfy.url)
    try sandbox.ctl("app", "pair", ntfy.url, "--name", "Tablet")

    let names = try sandbox.ctl("app", "devices", "--json").json.array?.map { device in
      device["name"]
    }
    #expect(names == ["phone", "phone-2", "Tablet"])
    #expect(
      try sandbox.ctl("app", "pair", ntfy.url, "--name", "tablet", status: 1).errors.contains(
        "already"))
    #expect(try sandbox.ctl("app", "link", status: 1).errors.contains("name one"))
  }

  @Test func unpairingLeavesNoFileAndNoJob() throws {
    try pair()
    try sandbox.ctl("app", "unpair", "phone")

    #expect(try sandbox.shell("ls .local/share/vigil/phone").output == "")
    #expect(try sandbox.get("/app") == ["status": "unset"])
  }

  @Test func aPhoneIsShutOutAlsoWhileTheRelayIsAway() throws {
    try pair()
    try ntfy.stop()

    #expect(try sandbox.ctl("app", "unpair", "phone").output.contains("not withdrawn yet"))
    #expect(try sandbox.files(containing: "\"isRevoked\":true").count == 1)
  }

  @Test func aRelayThatIsNotThereIsNamed() throws {
    let refused = try sandbox.ctl("app", "pair", ntfy.url, status: 1)

    #expect(refused.errors.contains("Pairing failed."))
    #expect(try sandbox.ctl("app", "devices").output.hasPrefix("No phone has the app paired."))
    try sandbox.ctl("app", "check")
    #expect(try sandbox.get("/app/status") == "unset")
  }

  @Test func aRelayWithLoginsHasToOpenTheAppsTopics() throws {
    ntfy.requireLogins(anonymousAccess: "deny-all")
    try ntfy.start()
    let rule = "ntfy access everyone 'vigil-app-*' read-write"

    let refused = try sandbox.ctl("app", "pair", ntfy.url, status: 1)
    #expect(refused.errors.words.joined(separator: " ").contains(rule))

    try sandbox.shell(rule)
    try sandbox.ctl("app", "pair", ntfy.url)
    try sandbox.ctl("app", "check")
  }

  @Test func aCheckThatFindsAllInOrderPostsNothing() throws {
    try pair()
    let before = try messagesUsed()

    try sandbox.ctl("app", "check")

    #expect(try messagesUsed() == before)
  }

  @Test func aChangeThatIsBeingGatheredGoesOutBeforeAShutdown() throws {
    try pair()
    let before = try messagesUsed()

    try sandbox.ctl("todo", "add", "Salt")
    try sandbox.daemon.stop()

    #expect(try messagesUsed() == before + 1)
  }

  @Test func aChangeThatIsBeingGatheredGoesOutBeforeASuspend() throws {
    let logind = try LogindStandIn(in: sandbox)
    try pair()
    try logind.expectLocks(["sleep delay"])
    let before = try messagesUsed()

    try sandbox.ctl("todo", "add", "Salt")
    logind.announceSuspend()
    try logind.expectLocks(["sleep delay", "released"])
    try sandbox.daemon.signal(SIGSTOP)

    #expect(try messagesUsed() == before + 1)
  }
}
