import CSystemd
import Core
import Posix

/// A connection to the session bus on which nothing blocks.
@Loop
final class Bus {
  /// An error reply, or the lack of a bus.
  struct Failure: Error, CustomStringConvertible {
    let name: String
    let description: String
  }

  /// Keeps a callback registered with the bus.
  final class Slot {
    fileprivate var handle: OpaquePointer?
    fileprivate let callback: @Loop (BusMessage) -> Void

    fileprivate init(_ callback: @escaping @Loop (BusMessage) -> Void) { self.callback = callback }
    deinit { sd_bus_slot_unref(handle) }

    fileprivate var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    fileprivate static let handler: sd_bus_message_handler_t = { message, context, _ in
      guard let context else { return 0 }
      let callback = Unmanaged<Slot>.fromOpaque(context).takeUnretainedValue().callback
      nonisolated(unsafe) let message = BusMessage(sd_bus_message_ref(message))
      Loop.enter { callback(message) }
      return 0
    }
  }

  // Read only on the loop, and in deinit, which happens there too.
  nonisolated(unsafe) private var handle: OpaquePointer?
  private var subscriptions: [Slot] = []

  static var address: String? {
    Environment["DBUS_SESSION_BUS_ADDRESS"]
      ?? Environment["XDG_RUNTIME_DIR"].map { "unix:path=" + ($0 + "/bus").percentEncoded() }
  }

  /// If the bus's socket is not there yet, calls wait for it to appear.
  init(_ loop: EventLoop, address: String) throws {
    let attempt = "connect to the session bus"
    try check(attempt, sd_bus_new(&handle))
    try check(attempt, sd_bus_set_address(handle, address))
    try check(attempt, sd_bus_set_bus_client(handle, 1))
    try check(attempt, sd_bus_set_watch_bind(handle, 1))
    try check(attempt, sd_bus_start(handle))
    try check(attempt, sd_bus_attach_event(handle, loop.handle, 0))
  }

  deinit { sd_bus_close_unref(handle) }

  func subscribe(_ rule: String, _ callback: @escaping @Loop (BusMessage) -> Void) throws {
    let slot = Slot(callback)
    try check(
      "subscribe on the bus",
      sd_bus_add_match_async(handle, &slot.handle, rule, Slot.handler, nil, slot.context))
    subscriptions.append(slot)
  }

  /// A call to the object whose name, path and interface all spell `service`.
  func message(to service: String, _ method: String) throws -> BusMessage {
    var message: OpaquePointer?
    try check(
      "call \(method)",
      sd_bus_message_new_method_call(
        handle, &message, service, "/" + service.replacing(".", with: "/"), service, method))
    return BusMessage(message)
  }

  /// Has no timeout: a call that timed out could still be carried out, and making it again would double an alert.
  func call(_ message: BusMessage) async throws -> BusMessage {
    var reply: BusMessage?
    let signal = Latch()
    let slot = Slot {
      reply = $0
      signal.fire()
    }
    defer { withExtendedLifetime(slot) {} }
    try check(
      "call the bus",
      sd_bus_call_async(handle, &slot.handle, message.handle, Slot.handler, slot.context, .max))
    try await signal.wait()
    if let failure = reply?.failure { throw failure }
    return try reply ?! CancellationError()
  }

  func send(_ message: BusMessage) throws {
    try check("send on the bus", sd_bus_send(handle, message.handle, nil))
  }
}
