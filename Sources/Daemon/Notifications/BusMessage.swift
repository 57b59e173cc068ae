import CSystemd
import Core

/// A D-Bus message, with the few types that notifications use.
final class BusMessage {
  let handle: OpaquePointer?

  init(_ handle: OpaquePointer?) { self.handle = handle }
  deinit { sd_bus_message_unref(handle) }

  var sender: String? { sd_bus_message_get_sender(handle).map { String(cString: $0) } }

  var failure: Bus.Failure? {
    guard let error = sd_bus_message_get_error(handle)?.pointee, let name = error.name else {
      return nil
    }
    return Bus.Failure(
      name: String(cString: name), description: String(cString: error.message ?? name))
  }

  /// sd-bus refuses NUL and Unicode's noncharacters.
  func append(_ text: String) throws {
    let clean = text.escaping {
      $0 == "\0" || $0.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
    try check("build a message", sd_bus_message_append_basic(handle, Self.code("s"), clean))
  }

  func append(_ number: some FixedWidthInteger, as type: Unicode.Scalar) throws {
    try check(
      "build a message",
      withUnsafeBytes(of: number) {
        sd_bus_message_append_basic(handle, Self.code(type), $0.baseAddress)
      })
  }

  func append(container type: Unicode.Scalar, of contents: String, _ fill: () throws -> Void) throws
  {
    try check("build a message", sd_bus_message_open_container(handle, Self.code(type), contents))
    try fill()
    try check("build a message", sd_bus_message_close_container(handle))
  }

  func readText() -> String? {
    var text: UnsafePointer<CChar>?
    return sd_bus_message_read_basic(handle, Self.code("s"), &text) > 0
      ? text.map { String(cString: $0) } : nil
  }

  func readNumber() -> UInt32? {
    var number: UInt32 = 0
    return sd_bus_message_read_basic(handle, Self.code("u"), &number) > 0 ? number : nil
  }

  func readTexts() -> [String] {
    sd_bus_message_enter_container(handle, Self.code("a"), "s") > 0
      ? Array(AnyIterator(readText)) : []
  }

  private static func code(_ type: Unicode.Scalar) -> CChar {
    CChar(truncatingIfNeeded: type.value)
  }
}
