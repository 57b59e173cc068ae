/// Random numbers that are the same on every run, from Marsaglia's xorshift generator.
package struct Seeded: RandomNumberGenerator {
  /// 2^64 divided by the golden ratio, which spreads a small seed over all the bits.
  private static let spread: UInt64 = 0x9E37_79B9_7F4A_7C15

  private var state: UInt64

  package init(_ seed: Int) {
    // A state of zero would stay zero, so the lowest bit is always set.
    state = (UInt64(seed) &* Self.spread) | 1
  }

  package mutating func next() -> UInt64 {
    state ^= state << 13
    state ^= state >> 7
    state ^= state << 17
    return state
  }

  package mutating func number(below limit: Int) -> Int {
    Int.random(in: 0..<limit, using: &self)
  }

  package mutating func pick<Value>(_ values: [Value]) -> Value {
    values[number(below: values.count)]
  }

  /// True one time in `times`, on average.
  package mutating func oneIn(_ times: Int) -> Bool {
    number(below: times) == 0
  }
}
