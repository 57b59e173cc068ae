extension Sequence {
  /// Splits the elements wherever two neighbours do not belong together. No run is empty.
  package func runs(where belongTogether: (Element, Element) -> Bool) -> [[Element]] {
    var runs: [[Element]] = []
    for element in self {
      if let previous = runs.last?.last, belongTogether(previous, element) {
        runs[runs.count - 1].append(element)
      } else {
        runs.append([element])
      }
    }
    return runs
  }
}
