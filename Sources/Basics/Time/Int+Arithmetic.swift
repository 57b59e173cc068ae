extension Int {
  /// Division by a positive number that rounds down, also below zero.
  package func flooredDivision(by divisor: Int) -> Int {
    let dividend = self < 0 ? self - divisor + 1 : self
    return dividend / divisor
  }

  /// What ``flooredDivision(by:)`` leaves over, which is never negative.
  package func flooredRemainder(by divisor: Int) -> Int {
    (self % divisor + divisor) % divisor
  }

  /// The nearest number that is in `range`.
  package func clamped(to range: ClosedRange<Int>) -> Int {
    Swift.min(Swift.max(self, range.lowerBound), range.upperBound)
  }

  /// A pause between tries, after it has been doubled that often, but no longer than `longest`.
  package func doubled(times: Int, upTo longest: Int) -> Int {
    // More would pass any pause that is used, and at last overflow.
    let mostDoublings = 16
    return Swift.min(self << times.clamped(to: 0...mostDoublings), longest)
  }

  /// The sum, or the largest or smallest integer where that would overflow.
  func saturatingSum(with other: Int) -> Int {
    let sum = addingReportingOverflow(other)
    guard sum.overflow else { return sum.partialValue }
    return other > 0 ? .max : .min
  }
}
