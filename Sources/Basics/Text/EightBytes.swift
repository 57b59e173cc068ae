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

  /// The top bit of each place that holds `byte`. A borrow may also set some that lie beyond one.
  func places(of byte: UInt8) -> UInt64 {
    let differences = bits ^ Self.each(byte)
    return (differences &- Self.each(1)) & ~differences & Self.topBits
  }
}
