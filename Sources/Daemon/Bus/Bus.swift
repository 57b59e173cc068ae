internal import CSystemd
import Core
import Posix

/// A connection to the session bus or the system bus, on which nothing blocks.
@Loop
final class Bus {
  /// An error reply, or the lack of a bus.
  struct Failure: Error, CustomStringConvertible {
    static let noBus: Failure = Failure(
      name: "\(Bus.name).Error.ServiceUnknown", description: "There is no session bus.",
      sender: nil)

    /// D-Bus's name for the error.
    let name: String
    let description: String
    /// The bus's name for the connection that answered with it.
    let sender: String?

    /// Whether nobody has the name that was called, and nothing can be started to take it.
    var isServiceUnknown: Bool { !isFromService && name.hasSuffix("ServiceUnknown") }

    /// Whether the service got the call and said no, as against the call not getting through.
    ///
    /// The name alone does not tell. When the bus cannot start a service, it passes on systemd's
    /// error, such as `UnitMasked`. And a service that is not ready uses the bus's own names.
    var isRefusal: Bool {
      isFromService && (isInvalidArguments || !name.hasPrefix(Bus.name))
    }

    var isInvalidArguments: Bool { name.hasSuffix("InvalidArgs") }

    private var isFromService: Bool { sender != nil && sender != Bus.name }
  }

  /// Keeps a callback registered with the bus, for as long as it is kept itself.
  final class Slot {
    fileprivate var handle: OpaquePointer?
    private let callback: @Loop (BusMessage) -> Void

    fileprivate init(_ callback: @escaping @Loop (BusMessage) -> Void) {
      self.callback = callback
    }

    deinit {
      sd_bus_slot_unref(handle)
    }

    /// What sd-bus hands back to `handler`, since a C function can capture nothing.
    fileprivate var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    fileprivate static let handler: sd_bus_message_handler_t = { message, context, _ in
      guard let context else { return 0 }
      let callback = Unmanaged<Slot>.fromOpaque(context).takeUnretainedValue().callback
      // sd-bus calls this on the loop's thread, so the message never leaves it.
      nonisolated(unsafe) let message = BusMessage(sd_bus_message_ref(message))
      Loop.enter { callback(message) }
      return 0
    }
  }

  /// The name of the bus itself.
  nonisolated static let name: String = "org.freedesktop.DBus"

  // Read only on the loop, and in deinit, which happens there too.
  nonisolated(unsafe) private var handle: OpaquePointer?
  private var knownID: String?

  /// Where this user's session bus is, or will be.
  static var address: String? {
    if let address = Environment["DBUS_SESSION_BUS_ADDRESS"] { return address }
    guard let runtime = Environment["XDG_RUNTIME_DIR"] else { return nil }
    return "unix:path=" + (runtime + "/bus").percentEncoded()
  }

  static var systemAddress: String {
    Environment["DBUS_SYSTEM_BUS_ADDRESS"] ?? "unix:path=/run/dbus/system_bus_socket"
  }

  /// The match rule for the signal that says that this connection has ended.
  static let disconnection: String = "sender='\(name).Local',member='Disconnected'"

  /// If the bus's socket is not there yet, calls wait for it to appear.
  init(_ loop: EventLoop, address: String) throws {
    let activity = "connect to the bus"
    let yes: Int32 = 1
    let normalPriority: Int32 = 0
    try Systemd.check(activity, sd_bus_new(&handle))
    try Systemd.check(activity, sd_bus_set_address(handle, address))
    try Systemd.check(activity, sd_bus_set_bus_client(handle, yes))
    try Systemd.check(activity, sd_bus_set_watch_bind(handle, yes))
    try Systemd.check(activity, sd_bus_start(handle))
    try Systemd.check(activity, sd_bus_attach_event(handle, loop.handle, normalPriority))
  }

  deinit {
    sd_bus_close_unref(handle)
  }

  /// Calls `callback` with each signal that fits a D-Bus match rule, while the result is kept.
  func subscribe(toSignals rule: String, _ callback: @escaping @Loop (BusMessage) -> Void) throws
    -> Slot
  {
    let slot = Slot(callback)
    let result = sd_bus_add_match_async(
      handle, &slot.handle, "type='signal',\(rule)", Slot.handler, nil, slot.context)
    try Systemd.check("subscribe on the bus", result)
    return slot
  }

  /// Tells this bus from the one before or after it at the same address.
  func id() async throws -> String {
    if let knownID { return knownID }
    let id = try await call(message(to: Self.name, "GetId")).readText() ?? ""
    knownID = id
    return id
  }

  /// A call to the object whose name and path spell `service`, as its interface does unless given.
  ///
  /// With an `owner` it goes to that connection only, and never starts the service.
  func message(
    to service: String, ownedBy owner: String? = nil, interface: String? = nil, _ method: String
  ) throws -> BusMessage {
    let path = "/" + service.replacing(".", with: "/")
    var message: OpaquePointer?
    let result = sd_bus_message_new_method_call(
      handle, &message, owner ?? service, path, interface ?? service, method)
    try Systemd.check("call \(method)", result)
    return BusMessage(message)
  }

  /// Sends a call and waits for its reply.
  ///
  /// There is no timeout. A call that timed out could still be carried out, and making it again
  /// would double an alert.
  func call(_ message: BusMessage) async throws -> BusMessage {
    var received: BusMessage?
    let latch = Latch()
    let slot = Slot { reply in
      received = reply
      latch.open()
    }
    defer { withExtendedLifetime(slot) {} }
    let noTimeout = UInt64.max
    let result = sd_bus_call_async(
      handle, &slot.handle, message.handle, Slot.handler, slot.context, noTimeout)
    try Systemd.check("call the bus", result)

    try await latch.wait()
    guard let reply = received else { throw CancellationError() }
    if let failure = reply.failure { throw failure }
    return reply
  }

  /// Sends a call whose reply does not matter.
  func send(_ message: BusMessage) throws {
    try Systemd.check("send on the bus", sd_bus_send(handle, message.handle, nil))
  }
}
