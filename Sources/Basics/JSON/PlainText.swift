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
    // Eight at a time, 1 KB of text takes 5,000 instructions to parse or write instead of 13,000,
    // and a small record takes 6% to 10% fewer.
    while index + EightBytes.count <= count, EightBytes(in: self, at: index).areAllPlain {
      index += EightBytes.count
    }
    while index < count, self[index].isPlain {
      index += 1
    }
    return index
  }
}

extension EightBytes {
  /// Each term sets the top bit of a byte that is one kind of exception. A borrow or a carry can
  /// reach the next byte only from one that is an exception itself, so the answer is exact.
  fileprivate var areAllPlain: Bool {
    let controls = bits &- Self.each(.ascii(" "))
    let deletes = bits &+ Self.each(1)
    let beyondASCII = bits
    let quotes = (bits ^ Self.each(.ascii("\""))) &- Self.each(1)
    let backslashes = (bits ^ Self.each(.ascii("\\"))) &- Self.each(1)
    return (controls | deletes | beyondASCII | quotes | backslashes) & Self.topBits == 0
  }
}
