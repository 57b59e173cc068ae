import Glibc
import Harness
import Testing

/// A real logind would put this machine to sleep, so a script takes its place on a real bus.
struct LogindStandIn {
  /// It prints when a lock is taken and released. SIGUSR1 announces a suspend, and SIGUSR2 its end.
  private static let script = """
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

  private let bus: Child
  private let process: Child

  init(in sandbox: Sandbox) throws {
    bus = try sandbox.startBus(at: try #require(sandbox.environment["DBUS_SYSTEM_BUS_ADDRESS"]))
    process = try sandbox.spawn(["python3", "-c", Self.script])
    try expectLocks([])
  }

  func announceSuspend() {
    process.signal(SIGUSR1)
  }

  func announceResume() {
    process.signal(SIGUSR2)
  }

  /// Waits until this is all that has happened to locks.
  func expectLocks(_ lines: [String], line: Int = #line) throws {
    try eventually(equals: ["ready"] + lines, line: line) { process.lines }
  }
}
