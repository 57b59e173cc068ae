import Core
import Harness
import Testing

/// Taps through a real ntfy server, to a laptop that syncs with a desktop.
@Suite(.needsNtfy)
struct SyncTapTests {
  private static let hour = Length.hour

  let machines: Machines
  let ntfy: Ntfy
  let app: PhoneApp
  var laptop: Sandbox { machines.a }
  var desktop: Sandbox { machines.b }

  init() throws {
    machines = try Machines.joined()
    ntfy = try Ntfy(machines.a)
    try ntfy.start(["--cache-file", "cache.db"])
    app = try PhoneApp(pairing: machines.a, through: ntfy.url)
  }

  /// The laptop comes back, and hears of the taps before or after the desktop's changes.
  private func catchUp(tapsFirst: Bool) throws {
    try desktop.ctl("sync", "now")
    if tapsFirst { try laptop.ctl("phone", "check") }
    try laptop.ctl("sync", "now")
    try laptop.ctl("phone", "check")
    try machines.exchange()
  }

  @Test(arguments: [true, false])
  func aTapFinishesTheDesktopsFast(tapsFirst: Bool) throws {
    try desktop.ctl("start", "--at", "17h ago")
    try app.tap("Finish", secondsAgo: Self.hour)
    try catchUp(tapsFirst: tapsFirst)
    #expect(try machines.hoursFasted == [16])
  }

  @Test(arguments: [true, false])
  func tapsBeforeTheRunningFastAreAPastFast(tapsFirst: Bool) throws {
    try app.tap("Start", secondsAgo: 26 * Self.hour)
    try app.tap("Finish", secondsAgo: 10 * Self.hour)
    let start = try desktop.send(["action": "start"])["result"]["start"]

    try catchUp(tapsFirst: tapsFirst)

    #expect(try machines.hoursFasted == [16])
    #expect(try machines.agreed { try $0.get("/timers/fast/start") } == start)
  }

  @Test(arguments: [true, false])
  func aFastStartedByTapAndAtTheDeskIsOne(tapsFirst: Bool) throws {
    try app.tap("Start", secondsAgo: 18 * Self.hour)
    try app.tap("Finish", secondsAgo: Self.hour)
    try desktop.ctl("start", "--at", "17h ago")

    try catchUp(tapsFirst: tapsFirst)

    #expect(try machines.hoursFasted == [17])
    #expect(try machines.conflictReasons == [])
    #expect(try machines.agreed { try $0.get("/timers/fast/phase") } != "running")
  }

  @Test func aRoundSendsTheTapThatItsMergeHasApplied() throws {
    try desktop.shell("ctl start --at '17h ago'; ctl sync now")
    try app.tap("Finish", secondsAgo: Self.hour)
    try laptop.shell("ctl phone check; ctl sync now")
    try desktop.ctl("sync", "now")
    #expect(try desktop.hoursFasted == [16])
  }

  @Test func aTapThatWaitsIsShownWithAWayToUseIt() throws {
    try app.tap("Finish", secondsAgo: Self.hour)

    let lines = try laptop.ctl("phone", "check").lines

    #expect(lines.contains { $0.contains("not applied yet") })
    try laptop.shell(try #require(lines.last).replacing("START", with: "'17h ago'"))
    #expect(try laptop.hoursFasted == [16])
  }
}
