extension String {
  /// Reads a file as people save it: UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252.
  package init(file bytes: [UInt8]) throws {
    let head = Array(bytes.prefix(4))
    if head.starts(with: [0xFF, 0xFE])
      || head.count == 4 && head[0] != 0 && head[1] == 0 && head[3] == 0
    {
      self = try Self.utf16(bytes, highByte: 1)
    } else if head.starts(with: [0xFE, 0xFF])
      || head.count == 4 && head[0] == 0 && head[2] == 0 && head[1] != 0
    {
      self = try Self.utf16(bytes, highByte: 0)
    } else if let text = String(validating: bytes, as: UTF8.self) {
      self = text
    } else {
      guard !bytes.contains(where: { $0 < 9 }) else {
        throw Refusal.invalid("This is not a text file. Unpack it, or save it as CSV or JSON.")
      }
      // Some valid UTF-8 beside the invalid means damage, which another encoding would only garble.
      let isDamaged = String(decoding: bytes, as: UTF8.self).unicodeScalars.contains {
        !$0.isASCII && $0 != "\u{FFFD}"
      }
      guard !isDamaged else {
        throw Refusal.invalid(
          "The file mixes UTF-8 with bytes of another encoding. Save it again as UTF-8.")
      }
      let specials = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
      self = String(
        UnicodeScalarView(
          bytes.lazy.map {
            (0x80..<0xA0).contains($0) ? specials[Int($0) - 0x80] : Unicode.Scalar($0)
          })
      )
    }
    while unicodeScalars.first == "\u{FEFF}" { unicodeScalars.removeFirst() }
  }

  private static func utf16(_ bytes: [UInt8], highByte: Int) throws -> String {
    let units = stride(from: 0, to: bytes.count - 1, by: 2).map {
      UInt16(bytes[$0 + highByte]) << 8 | UInt16(bytes[$0 + 1 - highByte])
    }
    return try String(validating: units, as: UTF16.self)
      ?! Refusal.invalid("The file is not valid UTF-16. Save it again as UTF-8.")
  }
}
