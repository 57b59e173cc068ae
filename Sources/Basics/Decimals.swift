extension Double {
  /// The digits, rounded to at most `decimals.upperBound` places, and filled with zeros up to
  /// `decimals.lowerBound`.
  package func text(decimals: ClosedRange<Int>) -> String {
    let scale = (0..<decimals.upperBound).reduce(1) { scale, _ in scale * 10 }
    guard let scaled = Int(exactly: (magnitude * Double(scale)).rounded()) else {
      return description
    }
    var fraction = decimals.upperBound == 0 ? "" : (scaled % scale).padded(decimals.upperBound)
    while fraction.count > decimals.lowerBound, fraction.last == "0" {
      fraction.removeLast()
    }
    let sign = self < 0 && scaled > 0 ? "-" : ""
    return sign + String(scaled / scale) + (fraction.isEmpty ? "" : "." + fraction)
  }
}

extension Collection<Double> {
  package var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }

  /// The value in the middle, or the mean of the two there. It is `nil` if there are none.
  package var median: Double? {
    guard !isEmpty else { return nil }
    let ordered = sorted()
    return (ordered[(count - 1) / 2] + ordered[count / 2]) / 2
  }
}
