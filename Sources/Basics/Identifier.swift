/// UUIDs as lowercase text. The caller supplies the bits, so nothing here is random.
package enum Identifier {
  /// The shape of a UUID, in which each `x` is a hexadecimal digit.
  private static let pattern: String = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
  /// The version that RFC 9562 keeps for UUIDs made in an application's own way.
  private static let customVersion: UInt64 = 8

  /// A UUID that is always the same for the same text.
  ///
  /// Stored records have these ids, and importing a file again finds its records by them. So the
  /// result for a given text must never change.
  package static func derived(from text: String) -> String {
    // The seeds are arbitrary: they are the first digits of the fraction of pi.
    var high: UInt64 = 0x243F_6A88_85A3_08D3
    var low: UInt64 = 0x1319_8A2E_0370_7344
    for byte in text.utf8 {
      high = mixed(high ^ UInt64(byte))
      low = mixed(low &+ high)
    }
    return self.text(high, low, version: customVersion)
  }

  /// Spells 128 bits as a UUID. Six of them give way to the version and RFC 9562's variant.
  package static func text(_ high: UInt64, _ low: UInt64, version: UInt64) -> String {
    let versionField: UInt64 = 0xF000
    let variant: UInt64 = 0x8000_0000_0000_0000
    let variantWidth: UInt64 = 2
    let versioned = (high & ~versionField) | (version << versionField.trailingZeroBitCount)
    var bits = UInt128(versioned) << UInt64.bitWidth | UInt128(variant | (low >> variantWidth))

    return String(unsafeUninitializedCapacity: pattern.utf8.count) { text in
      let length = text.initialize(fromContentsOf: pattern.utf8)
      for position in (0..<length).reversed() where text[position] != .ascii("-") {
        text[position] = .hexDigit(UInt8(bits % 16))
        bits /= 16
      }
      return length
    }
  }

  /// Whether a well-formed id was made by ``derived(from:)``.
  package static func isDerived(_ id: String) -> Bool {
    let versionPosition = 14
    return id.utf8.dropFirst(versionPosition).first == .hexDigit(UInt8(customVersion))
  }

  /// Whether `id` has the shape of a UUID, of any version, in lowercase.
  package static func isWellFormed(_ id: String) -> Bool {
    let pattern = pattern
    let expected = pattern.utf8.span
    let bytes = id.utf8.span
    guard bytes.count == expected.count else { return false }
    for position in bytes.indices {
      let byte = bytes[position]
      let fits = expected[position] == .ascii("-") ? byte == .ascii("-") : byte.isLowercaseHexDigit
      guard fits else { return false }
    }
    return true
  }

  /// Scrambles a number so that each of its bits affects all of the result's.
  ///
  /// This is one step of the SplitMix64 generator, with its published constants.
  package static func mixed(_ value: UInt64) -> UInt64 {
    var value = value &+ 0x9E37_79B9_7F4A_7C15
    value = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
    return value ^ (value >> 31)
  }
}
