import Core
import Glibc
import Harness
import Testing

/// What the phone's server gets before a suspend.
@Suite(.needsNtfy)
struct SuspendTests {
  let sandbox: Sandbox
  let ntfy: Ntfy
  let logind: LogindStandIn

  init() throws {
    sandbox = try Sandbox()
    ntfy = try Ntfy(sandbox)
    try ntfy.start()
    logind = try LogindStandIn(in: sandbox)
  }

  @Test func aLockIsHeldOnlyWhileAPhoneIsPaired() throws {
    try sandbox.ctl("start")
    _ = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try logind.expectLocks(["sleep delay"])

    try sandbox.ctl("phone", "off")

    try logind.expectLocks(["sleep delay", "released"])
  }

  @Test func aSuspendWaitsForTheAlertToGoOut() throws {
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .none)
    let app = try PhoneApp(pairing: sandbox, through: proxy.url)
    try proxy.set(.postsHang)
    try sandbox.ctl("start")
    try eventually { proxy.isHoldingPost }

    logind.announceSuspend()
    try proxy.set(.none)

    try logind.expectLocks(["sleep delay", "released"])
    try sandbox.daemon.signal(SIGSTOP)
    #expect(try app.waiting.count == 1)
  }

  @Test func aStartThatWasJustTappedGetsItsAlertBeforeTheSuspend() throws {
    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try logind.expectLocks(["sleep delay"])
    try app.tap("Start")

    logind.announceSuspend()

    try logind.expectLocks(["sleep delay", "released"])
    try sandbox.daemon.signal(SIGSTOP)
    #expect(try app.waiting.count == 1)
  }

  @Test func aServerThatHangsDoesNotKeepTheMachineAwakeAndTheLockIsTakenAgain() throws {
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .none)
    _ = try PhoneApp(pairing: sandbox, through: proxy.url)
    try proxy.set(.postsHang)
    try sandbox.ctl("start")

    logind.announceSuspend()
    try logind.expectLocks(["sleep delay", "released"])
    #expect(try sandbox.get("/phone/status") == "ready")
    logind.announceResume()

    try logind.expectLocks(["sleep delay", "released", "sleep delay"])
    try proxy.set(.none)
  }
}
