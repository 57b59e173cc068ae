import Core
import Glibc
import Harness
import Testing

/// What the phone's server gets before a suspend.
///
/// A real logind would put this machine to sleep, so a script takes its place on a real bus.
@Suite(.enabled(if: Ntfy.isAvailable))
struct SuspendTests {
  /// It prints when a lock is taken and released. SIGUSR1 announces a suspend, and SIGUSR2 its end.
  private static let logindScript = """
    import dbus, dbus.service, os, signal
    from dbus.mainloop.glib import DBusGMainLoop
    from gi.repository import GLib

    MANAGER = "org.freedesktop.login1.Manager"

    class Manager(dbus.service.Object):
        @dbus.service.method(MANAGER, "ssss", "h")
        def Inhibit(self, what, who, why, mode):
            reader, writer = os.pipe()
            GLib.io_add_watch(reader, GLib.IO_HUP, lambda *_: print("released", flush=True))
            lock = dbus.types.UnixFd(writer)
            os.close(writer)
            print(what, mode, flush=True)
            return lock

        @dbus.service.signal(MANAGER, "b")
        def PrepareForSleep(self, start):
            pass

    bus = dbus.SystemBus(mainloop=DBusGMainLoop())
    name = dbus.service.BusName("org.freedesktop.login1", bus)
    manager = Manager(bus, "/org/freedesktop/login1")
    for number, start in [(signal.SIGUSR1, True), (signal.SIGUSR2, False)]:
        GLib.unix_signal_add(0, number, lambda start: manager.PrepareForSleep(start) or True, start)
    print("ready", flush=True)
    GLib.MainLoop().run()
    """

  let sandbox: Sandbox
  let ntfy: Ntfy
  let bus: Child
  let logind: Child

  init() throws {
    sandbox = try Sandbox()
    ntfy = try Ntfy(sandbox)
    try ntfy.start()
    bus = try sandbox.startBus(at: try #require(sandbox.environment["DBUS_SYSTEM_BUS_ADDRESS"]))
    logind = try sandbox.spawn(["python3", "-c", Self.logindScript])
    try expectLocks([])
  }

  @Test func aLockIsHeldOnlyWhileAPhoneIsPaired() throws {
    try sandbox.ctl("start")
    _ = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try expectLocks(["sleep delay"])

    try sandbox.ctl("phone", "off")

    try expectLocks(["sleep delay", "released"])
  }

  @Test func aSuspendWaitsForTheAlertToGoOut() throws {
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .none)
    let app = try PhoneApp(pairing: sandbox, through: proxy.url)
    try proxy.set(.postsHang)
    try sandbox.ctl("start")
    try eventually { proxy.isHoldingPost }

    logind.signal(SIGUSR1)
    try proxy.set(.none)

    try expectLocks(["sleep delay", "released"])
    try sandbox.daemon.signal(SIGSTOP)
    #expect(try app.waiting.count == 1)
  }

  @Test func aStartThatWasJustTappedGetsItsAlertBeforeTheSuspend() throws {
    let app = try PhoneApp(pairing: sandbox, through: ntfy.url)
    try expectLocks(["sleep delay"])
    try app.tap("Start")

    logind.signal(SIGUSR1)

    try expectLocks(["sleep delay", "released"])
    try sandbox.daemon.signal(SIGSTOP)
    #expect(try app.waiting.count == 1)
  }

  @Test func aServerThatHangsDoesNotKeepTheMachineAwakeAndTheLockIsTakenAgain() throws {
    let proxy = try FaultyProxy(sandbox, before: ntfy, fault: .none)
    _ = try PhoneApp(pairing: sandbox, through: proxy.url)
    try proxy.set(.postsHang)
    try sandbox.ctl("start")

    logind.signal(SIGUSR1)
    try expectLocks(["sleep delay", "released"])
    #expect(try sandbox.get("/phone/status") == "ready")
    logind.signal(SIGUSR2)

    try expectLocks(["sleep delay", "released", "sleep delay"])
    try proxy.set(.none)
  }

  private func expectLocks(_ lines: [String], line: Int = #line) throws {
    try eventually(equals: ["ready"] + lines, line: line) { logind.lines }
  }
}
