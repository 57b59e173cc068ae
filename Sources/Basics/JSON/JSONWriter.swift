extension JSON {
  /// The value as UTF-8, with a newline after it.
  package var line: [UInt8] {
    var output = bytes
    output.append(.newline)
    return output
  }

  /// Appends the value as UTF-8 on one line.
  package func write(to output: inout [UInt8]) {
    switch self {
    case .null:
      output.append(text: "null")
    case .bool(let value):
      output.append(text: value ? "true" : "false")
    case .int(let value):
      output.append(text: String(value))
    case .double(let value):
      output.append(text: Self.spelling(of: value))
    case .string(let text):
      output.append(quoted: text)
    case .array(let elements):
      output.append(list: elements, "[", "]") { output, element in
        element.write(to: &output)
      }
    case .object(let members):
      output.append(list: members, "{", "}") { output, member in
        output.append(key: member.key)
        member.value.write(to: &output)
      }
    }
  }

  /// A whole number has no fraction. JSON cannot spell infinity or NaN, so those become `null`.
  private static func spelling(of number: Double) -> String {
    if let whole = Int(exactly: number) { return String(whole) }
    return number.isFinite ? number.description : "null"
  }
}

/// The pieces of JSON text, for a writer that has no whole ``JSON`` value to start from.
extension [UInt8] {
  /// What `write` appends to an empty array.
  package static func writing(_ write: (inout [UInt8]) -> Void) -> [UInt8] {
    var output: [UInt8] = []
    write(&output)
    return output
  }

  /// Appends the UTF-8 of `text` as it is.
  package mutating func append(text: String) {
    append(contentsOf: text.utf8)
  }

  /// Appends a member's key and its colon.
  package mutating func append(key: String) {
    append(quoted: key)
    append(.ascii(":"))
  }

  /// Appends what `write` gives for each item, with commas between and brackets around them.
  package mutating func append<Item>(
    list: some Sequence<Item>, _ open: Unicode.Scalar, _ close: Unicode.Scalar,
    write: (inout [UInt8], Item) -> Void
  ) {
    append(.ascii(open))
    let start = count
    for item in list {
      if count > start { append(.ascii(",")) }
      write(&self, item)
    }
    append(.ascii(close))
  }

  /// Appends a JSON string.
  ///
  /// It also escapes DEL and the C1 controls, which JSON allows but a terminal would obey.
  fileprivate mutating func append(quoted text: String) {
    append(.ascii("\""))
    var text = text
    text.withUTF8 { bytes in
      var unwritten = 0
      var index = bytes.endOfPlainText(from: 0)
      while index < bytes.count {
        if bytes[index].isPlain {
          index = bytes.endOfPlainText(from: index)
        } else if let escape = Escape(in: bytes, at: index) {
          append(contentsOf: UnsafeBufferPointer(rebasing: bytes[unwritten..<index]))
          append(text: escape.text)
          index += escape.replacedBytes
          unwritten = index
        } else {
          index += 1
        }
      }
      append(contentsOf: UnsafeBufferPointer(rebasing: bytes[unwritten...]))
    }
    append(.ascii("\""))
  }
}

/// A scalar that is not written as itself. All of them are below U+00A0.
private struct Escape {
  /// In UTF-8, a C1 control is this byte and then its own code.
  private static let c1Lead: UInt8 = 0xC2
  private static let lastC1Control: UInt8 = 0x9F

  private let code: UInt8
  let replacedBytes: Int

  /// Looks at a byte of valid UTF-8 that is not plain. Fails for text beyond the controls.
  init?(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) {
    if bytes[index].isASCII {
      code = bytes[index]
      replacedBytes = 1
    } else if bytes[index] == Self.c1Lead, bytes[index + 1] <= Self.lastC1Control {
      code = bytes[index + 1]
      replacedBytes = 2
    } else {
      return nil
    }
  }

  var text: String {
    switch code {
    case .ascii("\""): "\\\""
    case .ascii("\\"): "\\\\"
    case .newline: "\\n"
    case .ascii("\t"): "\\t"
    default: "\\u" + Int(code).padded(4, radix: 16)
    }
  }
}
