import Basics
import Testing

struct JSONEqualityTests {
  @Test(arguments: [0, 1, -1, 1 << 53, Int.min])
  func anIntegerEqualsTheSameDouble(number: Int) {
    #expect(JSON.int(number) == JSON.double(Double(number)))
    #expect(JSON.double(Double(number)) == JSON.int(number))
  }

  @Test(arguments: [(1 << 53) + 1, -(1 << 53) - 1, Int.max])
  func anIntegerDiffersFromTheDoubleThatItRoundsTo(number: Int) {
    #expect(JSON.int(number) != JSON.double(Double(number)))
    #expect(JSON.double(Double(number)) != JSON.int(number))
  }
}
