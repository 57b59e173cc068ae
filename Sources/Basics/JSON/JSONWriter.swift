extension JSON {
  /// The value as UTF-8 on one line.
  package var bytes: [UInt8] {
    var output: [UInt8] = []
    output.reserveCapacity(320)
    write(to: &output)
    return output
  }

  /// The value as a wire message.
  package var line: [UInt8] {
    var output = bytes
    output.append(.newline)
    return output
  }

  package func write(to output: inout [UInt8]) {
    switch self {
    case .null: output.append(text: "null")
    case .bool(let value): output.append(text: value ? "true" : "false")
    case .int(let value): output.append(text: String(value))
    case .double(let value):
      output.append(text: int.map(String.init) ?? (value.isFinite ? value.description : "null"))
    case .string(let text): output.append(quoted: text)
    case .array(let elements): output.append(list: elements, "[", "]") { $1.write(to: &$0) }
    case .object(let members):
      output.append(list: members, "{", "}") { output, member in
        output.append(key: member.key)
        member.value.write(to: &output)
      }
    }
  }
}

extension [UInt8] {
  package mutating func append(text: String) {
    let bytes = text.utf8.span
    guard bytes.count > 8 else {
      for index in bytes.indices { append(bytes[index]) }
      return
    }
    bytes.withUnsafeBufferPointer { append(contentsOf: $0) }
  }

  package mutating func append(key: String) {
    append(quoted: key)
    append(.ascii(":"))
  }

  package mutating func append<Item>(
    list: some Sequence<Item>, _ open: Unicode.Scalar, _ close: Unicode.Scalar,
    write: (inout [UInt8], Item) -> Void
  ) {
    append(.ascii(open))
    let start = count
    for element in list {
      if count > start { append(.ascii(",")) }
      write(&self, element)
    }
    append(.ascii(close))
  }

  /// Also escapes DEL and the C1 controls, which JSON allows but a terminal would obey.
  package mutating func append(quoted text: String) {
    append(.ascii("\""))
    var text = text
    text.withUTF8 { bytes in
      var (start, index) = (0, bytes.endOfPlainText(from: 0))
      while index < bytes.count {
        let isC1 = bytes[index] == 0xC2 && bytes[index + 1] < 0xA0
        if isC1 || bytes[index] < 0x80 {
          append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start..<index]))
          start = index + (isC1 ? 2 : 1)
          append(escaped: bytes[start - 1])
        }
        index = bytes.endOfPlainText(from: Swift.max(start, index + 1))
      }
      append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...]))
    }
    append(.ascii("\""))
  }

  private mutating func append(escaped byte: UInt8) {
    switch byte {
    case .ascii("\""): append(text: "\\\"")
    case .ascii("\\"): append(text: "\\\\")
    case .newline: append(text: "\\n")
    case .ascii("\t"): append(text: "\\t")
    default: append(text: "\\u" + Int(byte).padded(4, radix: 16))
    }
  }
}
