import Basics
internal import CSystemd
import Posix

/// A connection to the session bus or the system bus, on which nothing blocks.
@Loop
package final class Bus {
  /// An error reply, or the lack of a bus.
  package struct Failure: Error, CustomStringConvertible {
    package static let noBus: Failure = Failure(
      name: "\(Bus.name).Error.ServiceUnknown", description: "There is no session bus.",
      sender: nil)

    /// D-Bus's name for the error.
    package let name: String
    package let description: String
    /// The bus's name for the connection that answered with it.
    package let sender: String?

    /// Whether nobody has the name that was called, and nothing can be started to take it.
    package var isServiceUnknown: Bool { !isFromService && name.hasSuffix("ServiceUnknown") }

    /// Whether the service got the call and said no, as against the call not getting through.
    ///
    /// The name alone does not tell. When the bus cannot start a service, it passes on systemd's
    /// error, such as `UnitMasked`. And a service that is not ready uses the bus's own names.
    package var isRefusal: Bool {
      isFromService && (isInvalidArguments || !name.hasPrefix(Bus.name))
    }

    package var isInvalidArguments: Bool { name.hasSuffix("InvalidArgs") }

    private var isFromService: Bool { sender != nil && sender != Bus.name }
  }

  /// Keeps a callback registered with the bus, for as long as it is kept itself.
  package final class Slot {
    fileprivate var handle: OpaquePointer?
    /// Says whether it has answered a call. If none has, sd-bus answers with an error.
    private let callback: @Loop (BusMessage) -> Bool

    fileprivate init(answering callback: @escaping @Loop (BusMessage) -> Bool) {
      self.callback = callback
    }

    fileprivate convenience init(listening listener: @escaping @Loop (BusMessage) -> Void) {
      self.init(answering: { message in
        listener(message)
        return false
      })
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
      let hasAnswered = Loop.enter { callback(message) }
      return hasAnswered ? 1 : 0
    }
  }

  /// The name of the bus itself.
  package nonisolated static let name: String = "org.freedesktop.DBus"

  // Read only on the loop, and in deinit, which happens there too.
  nonisolated(unsafe) private var handle: OpaquePointer?
  private var knownID: String?

  /// Where this user's session bus is, or will be.
  package static var address: String? {
    if let address = Environment["DBUS_SESSION_BUS_ADDRESS"] { return address }
    guard let runtime = Environment["XDG_RUNTIME_DIR"] else { return nil }
    return "unix:path=" + (runtime + "/bus").percentEncoded()
  }

  package static var systemAddress: String {
    Environment["DBUS_SYSTEM_BUS_ADDRESS"] ?? "unix:path=/run/dbus/system_bus_socket"
  }

  /// The match rule for the signal that says that this connection has ended.
  package static let disconnection: String = "sender='\(name).Local',member='Disconnected'"

  /// If the bus's socket is not there yet, calls wait for it to appear.
  package init(_ loop: EventLoop, address: String) throws {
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
  package func subscribe(toSignals rule: String, _ callback: @escaping @Loop (BusMessage) -> Void)
    throws
    -> Slot
  {
    let slot = Slot(listening: callback)
    let result = sd_bus_add_match_async(
      handle, &slot.handle, "type='signal',\(rule)", Slot.handler, nil, slot.context)
    try Systemd.check("subscribe on the bus", result)
    return slot
  }

  /// The bus's name for this connection. It is known once any call has been answered.
  package func uniqueName() throws -> String {
    var name: UnsafePointer<CChar>?
    try Systemd.check("get a name on the bus", sd_bus_get_unique_name(handle, &name))
    return name.map { name in String(cString: name) } ?? ""
  }

  /// Tells this bus from the one before or after it at the same address.
  package func id() async throws -> String {
    if let knownID { return knownID }
    let id = try await call(message(to: Self.name, "GetId")).readText() ?? ""
    knownID = id
    return id
  }

  /// A call to a service, whose name also spells the path and the interface unless those are given.
  ///
  /// With an `owner` it goes to that connection only, and never starts the service.
  package func message(
    to service: String, ownedBy owner: String? = nil, path: String? = nil, interface: String? = nil,
    _ method: String,
    _ arguments: [BusValue] = []
  ) throws -> BusMessage {
    let path = path ?? "/" + service.replacing(".", with: "/")
    var created: OpaquePointer?
    let result = sd_bus_message_new_method_call(
      handle, &created, owner ?? service, path, interface ?? service, method)
    try Systemd.check("call \(method)", result)
    let message = BusMessage(created)
    try message.append(arguments)
    return message
  }

  /// Sends a call and waits for its reply.
  ///
  /// There is no timeout. A call that timed out could still be carried out, and making it again
  /// would double an alert.
  package func call(_ message: BusMessage) async throws -> BusMessage {
    var received: BusMessage?
    let latch = Latch()
    let slot = Slot(listening: { reply in
      received = reply
      latch.open()
    })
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

  /// Sends a signal from one of this connection's objects.
  package func emit(
    _ signal: String, of interface: String, at path: String, _ values: [BusValue] = []
  ) throws {
    var created: OpaquePointer?
    let result = sd_bus_message_new_signal(handle, &created, path, interface, signal)
    try Systemd.check("send \(signal)", result)
    let message = BusMessage(created)
    try message.append(values)
    try send(message)
  }

  /// Answers the calls to an object with what `answer` returns, while the result is kept.
  ///
  /// `answer` returns `nil` for a method or for arguments that it does not know.
  package func serve(objectAt path: String, _ answer: @escaping @Loop (BusMessage) -> [BusValue]?)
    throws -> Slot
  {
    let slot = Slot(answering: { [weak self] call in
      guard let values = answer(call) else { return false }
      Log.failure(of: .loop) { try self?.reply(to: call, with: values) }
      return true
    })
    let result = sd_bus_add_object(handle, &slot.handle, path, Slot.handler, slot.context)
    try Systemd.check("serve \(path)", result)
    return slot
  }

  private func reply(to call: BusMessage, with values: [BusValue]) throws {
    var created: OpaquePointer?
    try Systemd.check("reply on the bus", sd_bus_message_new_method_return(call.handle, &created))
    let reply = BusMessage(created)
    try reply.append(values)
    try send(reply)
  }

  /// Sends a call whose reply does not matter.
  package func send(_ message: BusMessage) throws {
    try Systemd.check("send on the bus", sd_bus_send(handle, message.handle, nil))
  }
}
