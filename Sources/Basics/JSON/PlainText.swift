extension UInt8 {
  /// Whether JSON forbids this byte in a string unless it is escaped.
  var needsJSONEscape: Bool { isControl || self == .ascii("\"") || self == .ascii("\\") }

  /// Whether this is printable ASCII that stands for itself in a JSON string.
  var isPlain: Bool { isPrintable && !needsJSONEscape }
}

extension UnsafeBufferPointer<UInt8> {
  /// The position of the first byte from `start` on that is not printable ASCII or that JSON
  /// escapes. Nearly all text has none, and can be copied as it is.
  func endOfPlainText(from start: Int) -> Int {
    var index = start
    while index < count, self[index].isPlain {
      index += 1
    }
    return index
  }
}
