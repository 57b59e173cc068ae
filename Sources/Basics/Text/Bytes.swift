extension UInt8 {
  package static let newline: UInt8 = 10

  @inline(__always) package static func ascii(_ symbol: Unicode.Scalar) -> UInt8 {
    UInt8(truncatingIfNeeded: symbol.value)
  }

  package var isDigit: Bool { self >= 48 && self <= 57 }
  package var isBlank: Bool { self == 32 || self == 10 || self == 13 || self == 9 }
  package var isLetter: Bool { self | 32 >= 97 && self | 32 <= 122 }
  package var needsJSONEscape: Bool { self < 32 || self == .ascii("\"") || self == .ascii("\\") }
}

extension UnsafeBufferPointer<UInt8> {
  /// Where the printable ASCII that needs no JSON escape ends. Nearly all text is that, so it takes 8 bytes at a time.
  package func plainRun(from start: Int) -> Int {
    var index = start
    let ones: UInt64 = 0x0101_0101_0101_0101
    while index + 8 <= count {
      let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: UInt64.self)
      // Each term sets a byte's top bit for one kind of exception: a control, DEL and above, a quote, a backslash.
      let unprintable = (word &- ones &* 32) | (word &+ ones) | word
      let escaped = ((word ^ (ones &* 34)) &- ones) | ((word ^ (ones &* 92)) &- ones)
      guard (unprintable | escaped) & (ones &* 128) == 0 else { break }
      index += 8
    }
    while index < count, self[index] < 127, !self[index].needsJSONEscape { index += 1 }
    return index
  }
}

/// Text as a key that tells composed and decomposed accents apart, which `String` does not.
package struct ExactText: Hashable, Sendable {
  package let text: String

  package init(_ text: String) { self.text = text }

  package static func == (left: ExactText, right: ExactText) -> Bool {
    left.text.isSame(as: right.text)
  }

  package func hash(into hasher: inout Hasher) {
    var text = text
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
}

extension String {
  /// The most bytes that one text may have.
  package static let sizeLimit: Int = 256.kibibytes

  /// Texts that differ as Swift sees them differ in their bytes too, and that test is quick for short ones.
  package func isSame(as other: String) -> Bool {
    utf8.count == other.utf8.count && self == other && order(against: other) == 0
  }

  /// Negative, zero or positive as this text's bytes come before, equal or come after those of `other`.
  package func order(against other: String) -> Int {
    let (left, right) = (utf8.span, other.utf8.span)
    for index in 0..<Swift.min(left.count, right.count) where left[index] != right[index] {
      return Int(left[index]) - Int(right[index])
    }
    return left.count - right.count
  }

  package func checkSize() throws {
    guard utf8.count > String.sizeLimit else { return }
    throw Refusal(
      .tooLarge,
      "One text may be 256 KiB (\(String.sizeLimit) bytes); this one is \(utf8.count) bytes.")
  }
}

extension Int {
  /// The digits, with zeros in front up to `width`.
  package func padded(_ width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }

  /// The number with its noun, as in "1 fast" and "2 fasts".
  package func counted(_ noun: String, _ plural: String? = nil) -> String {
    "\(self) " + (self == 1 ? noun : plural ?? noun + "s")
  }

  /// Division that rounds down, also below zero.
  package func flooredDivision(by divisor: Int) -> Int {
    (self < 0 ? self - divisor + 1 : self) / divisor
  }
}
