import Basics
internal import CSystemd

/// A D-Bus message, with the few types that Vigil uses.
package final class BusMessage {
  /// D-Bus's letter for each type.
  private enum TypeCode: Unicode.Scalar {
    case text = "s"
    case objectPath = "o"
    case boolean = "b"
    case byte = "y"
    case int32 = "i"
    case uint32 = "u"
    case array = "a"
    case structure = "r"
    case variant = "v"
    case dictionaryEntry = "e"

    var letter: CChar { CChar(rawValue.value) }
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
  package var sender: String? {
    sd_bus_message_get_sender(handle).map { String(cString: $0) }
  }

  /// The method or the signal, as in `org.freedesktop.DBus.Properties.Get`.
  package var member: String {
    let parts = [sd_bus_message_get_interface(handle), sd_bus_message_get_member(handle)]
    return parts.compactMap(\.self).map { part in String(cString: part) }.joined(separator: ".")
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

  func append(_ values: [BusValue]) throws {
    for value in values {
      try append(value)
    }
  }

  private func append(_ value: BusValue) throws {
    switch value {
    case .text(let text): try append(text, as: .text)
    case .objectPath(let path): try append(path, as: .objectPath)
    case .flag(let flag): try append(Int32(flag ? 1 : 0), as: .boolean)
    case .byte(let number): try append(number, as: .byte)
    case .int32(let number): try append(number, as: .int32)
    case .uint32(let number): try append(number, as: .uint32)
    case .bytes(let bytes):
      try check(sd_bus_message_append_array(handle, TypeCode.byte.letter, bytes, bytes.count))
    case .array(let element, let values):
      try append(.array, of: element) { try append(values) }
    case .structure(let members):
      try append(.structure, of: members.map(\.signature).joined()) { try append(members) }
    case .variant(let content):
      try append(.variant, of: content.signature) { try append(content) }
    case .properties(let properties):
      try append(.array, of: "{sv}") {
        for (name, value) in properties {
          try append(.dictionaryEntry, of: "sv") { try append([.text(name), .variant(value)]) }
        }
      }
    }
  }

  private func append(_ text: String, as type: TypeCode) throws {
    // sd-bus refuses a whole message for a NUL or one of Unicode's noncharacters.
    let clean = text.escaping { scalar in
      scalar == "\0" || scalar.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
    try check(sd_bus_message_append_basic(handle, type.letter, clean))
  }

  /// Appends a container, which `fill` appends the contents of. `signature` is their D-Bus type.
  private func append(_ container: TypeCode, of signature: String, _ fill: () throws -> Void) throws
  {
    try check(sd_bus_message_open_container(handle, container.letter, signature))
    try fill()
    try check(sd_bus_message_close_container(handle))
  }

  // MARK: Reading

  /// The next value, if it is text.
  package func readText() -> String? {
    var text: UnsafePointer<CChar>?
    guard sd_bus_message_read_basic(handle, TypeCode.text.letter, &text) > 0, let text else {
      return nil
    }
    return String(cString: text)
  }

  /// The next value, if it is an unsigned 32-bit number.
  package func readNumber() -> UInt32? {
    var number: UInt32 = 0
    guard sd_bus_message_read_basic(handle, TypeCode.uint32.letter, &number) > 0 else { return nil }
    return number
  }

  /// The next value, if it is true or false.
  package func readFlag() -> Bool? {
    var flag: Int32 = 0
    guard sd_bus_message_read_basic(handle, TypeCode.boolean.letter, &flag) > 0 else { return nil }
    return flag != 0
  }

  /// The next value, if it is a signed 32-bit number.
  package func readSignedNumber() -> Int32? {
    var number: Int32 = 0
    guard sd_bus_message_read_basic(handle, TypeCode.int32.letter, &number) > 0 else { return nil }
    return number
  }

  /// The next value if it is an array of texts, and otherwise an empty one.
  package func readTexts() -> [String] {
    readArray(of: "s", readText)
  }

  /// The elements that `readElement` gives, if the next value is an array with their `signature`.
  package func readArray<Element>(of signature: String, _ readElement: () -> Element?) -> [Element]
  {
    guard sd_bus_message_enter_container(handle, TypeCode.array.letter, signature) > 0 else {
      return []
    }
    var elements: [Element] = []
    while let element = readElement() {
      elements.append(element)
    }
    return elements
  }

  /// What `readMembers` makes of the first members, if the next value is a structure like that.
  package func readStructure<Value>(of signature: String, _ readMembers: () -> Value?) -> Value? {
    guard sd_bus_message_enter_container(handle, TypeCode.structure.letter, signature) > 0 else {
      return nil
    }
    let value = readMembers()
    // sd-bus leaves a structure only at its end.
    while sd_bus_message_at_end(handle, 0) == 0, sd_bus_message_skip(handle, nil) > 0 {}
    return sd_bus_message_exit_container(handle) < 0 ? nil : value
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
