/// UUIDs, made without a source of randomness of their own.
package enum Identifier {
  /// A version 8 UUID that is the same for the same text, so that importing a file again finds its records.
  package static func derived(from text: String) -> String {
    var (high, low): (UInt64, UInt64) = (0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344)
    for byte in text.utf8 {
      high = mixed(high ^ UInt64(byte))
      low = mixed(low &+ high)
    }
    return self.text(high, low, version: 8)
  }

  package static func text(_ high: UInt64, _ low: UInt64, version: UInt64) -> String {
    let (high, low) = (high & ~0xF000 | version << 12, low >> 2 | 1 << 63)
    return String(unsafeUninitializedCapacity: 36) { buffer in
      var position = 0
      for digit in 0..<32 {
        if digit == 8 || digit == 12 || digit == 16 || digit == 20 {
          buffer[position] = .ascii("-")
          position += 1
        }
        let nibble = UInt8((digit < 16 ? high : low) >> UInt64(60 - digit % 16 * 4) & 15)
        buffer[position] = nibble + (nibble < 10 ? 48 : 87)
        position += 1
      }
      return position
    }
  }

  package static func isWellFormed(_ id: String) -> Bool {
    let bytes = id.utf8.span
    for position in bytes.indices {
      let (byte, isDash) = (
        bytes[position], position == 8 || position == 13 || position == 18 || position == 23
      )
      guard isDash ? byte == .ascii("-") : byte.isDigit || byte &- .ascii("a") < 6 else {
        return false
      }
    }
    return bytes.count == 36
  }

  /// The SplitMix64 step.
  package static func mixed(_ value: UInt64) -> UInt64 {
    var value = value &+ 0x9E37_79B9_7F4A_7C15
    value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
    return value ^ value >> 31
  }
}
