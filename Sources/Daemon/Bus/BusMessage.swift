internal import CSystemd
import Core

/// A D-Bus message, with the few types that Vigil uses.
final class BusMessage {
  /// D-Bus's letter for each type.
  enum TypeCode: Unicode.Scalar {
    case text = "s"
    case boolean = "b"
    case byte = "y"
    case int32 = "i"
    case uint32 = "u"
    case array = "a"
    case variant = "v"
    case dictionaryEntry = "e"

    fileprivate var letter: CChar { CChar(rawValue.value) }
  }

  let handle: OpaquePointer?

  /// Takes over a reference to a message.
  init(_ handle: OpaquePointer?) {
    self.handle = handle
  }

  deinit {
    sd_bus_message_unref(handle)
  }

  /// The bus's name for the connection that sent it.
  var sender: String? {
    sd_bus_message_get_sender(handle).map { String(cString: $0) }
  }

  /// The error, if this is an error reply.
  var failure: Bus.Failure? {
    guard let error = sd_bus_message_get_error(handle)?.pointee, let name = error.name else {
      return nil
    }
    let description = String(cString: error.message ?? name)
    return Bus.Failure(name: String(cString: name), description: description, sender: sender)
  }

  // MARK: Writing

  func append(_ text: String) throws {
    // sd-bus refuses a whole message for a NUL or one of Unicode's noncharacters.
    let clean = text.escaping { scalar in
      scalar == "\0" || scalar.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
    try check(sd_bus_message_append_basic(handle, TypeCode.text.letter, clean))
  }

  func append(_ flag: Bool) throws {
    try append(Int32(flag ? 1 : 0), as: .boolean)
  }

  func append(_ number: UInt8) throws {
    try append(number, as: .byte)
  }

  func append(_ number: Int32) throws {
    try append(number, as: .int32)
  }

  func append(_ number: UInt32) throws {
    try append(number, as: .uint32)
  }

  /// Appends a container, which `fill` appends the contents of. `signature` is their D-Bus type.
  func append(_ container: TypeCode, of signature: String, _ fill: () throws -> Void) throws {
    try check(sd_bus_message_open_container(handle, container.letter, signature))
    try fill()
    try check(sd_bus_message_close_container(handle))
  }

  /// Appends one entry of a dictionary of variants. `fill` appends its value, which has `type`.
  func append(entry key: String, of type: TypeCode, _ fill: () throws -> Void) throws {
    try append(.dictionaryEntry, of: "sv") {
      try append(key)
      try append(.variant, of: String(type.rawValue), fill)
    }
  }

  // MARK: Reading

  /// The next value, if it is text.
  func readText() -> String? {
    var text: UnsafePointer<CChar>?
    guard sd_bus_message_read_basic(handle, TypeCode.text.letter, &text) > 0, let text else {
      return nil
    }
    return String(cString: text)
  }

  /// The next value, if it is an unsigned 32-bit number.
  func readNumber() -> UInt32? {
    var number: UInt32 = 0
    guard sd_bus_message_read_basic(handle, TypeCode.uint32.letter, &number) > 0 else { return nil }
    return number
  }

  /// The next value, if it is true or false.
  func readFlag() -> Bool? {
    var flag: Int32 = 0
    guard sd_bus_message_read_basic(handle, TypeCode.boolean.letter, &flag) > 0 else { return nil }
    return flag != 0
  }

  /// The next value if it is an array of texts, and otherwise an empty one.
  func readTexts() -> [String] {
    guard sd_bus_message_enter_container(handle, TypeCode.array.letter, "s") > 0 else { return [] }
    var texts: [String] = []
    while let text = readText() {
      texts.append(text)
    }
    return texts
  }

  private func append(_ number: some FixedWidthInteger, as type: TypeCode) throws {
    let result = withUnsafeBytes(of: number) { bytes in
      sd_bus_message_append_basic(handle, type.letter, bytes.baseAddress)
    }
    try check(result)
  }

  private func check(_ result: Int32) throws {
    try Systemd.check("build a message", result)
  }
}
