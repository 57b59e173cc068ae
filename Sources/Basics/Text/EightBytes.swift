/// Eight bytes in one integer, so that one operation tests them all.
struct EightBytes {
  static let count: Int = 8
  static let topBits: UInt64 = each(0b1000_0000)

  let bits: UInt64

  init(in buffer: UnsafeBufferPointer<UInt8>, at index: Int) {
    bits = UnsafeRawBufferPointer(buffer).loadUnaligned(fromByteOffset: index, as: UInt64.self)
  }

  /// `byte` in all eight places.
  static func each(_ byte: UInt8) -> UInt64 {
    UInt64(byte) &* 0x0101_0101_0101_0101
  }
}
