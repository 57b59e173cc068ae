import Basics
import Testing

/// The refusal that `body` must throw.
func refusal(
  sourceLocation: SourceLocation = #_sourceLocation, from body: () throws -> Any
) throws -> Refusal {
  try #require(throws: Refusal.self, sourceLocation: sourceLocation) { try body() }
}

/// Random numbers that are the same on every run.
struct RepeatableRandom: RandomNumberGenerator {
  private var count: UInt64 = 0

  mutating func next() -> UInt64 {
    count += 1
    return Identifier.mixed(count)
  }

  mutating func number(below limit: Int) -> Int {
    Int.random(in: 0..<limit, using: &self)
  }
}
