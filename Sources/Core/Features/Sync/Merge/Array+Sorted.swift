// For arrays that are kept in order.
extension Array {
  /// The elements for which `order` is zero. It is negative for all before them, and positive after.
  func run(where order: (Element) -> Int) -> ArraySlice<Element> {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if order(self[middle]) < 0 { low = middle + 1 } else { high = middle }
    }
    return self[low...].prefix { element in order(element) == 0 }
  }

  /// Of neighbours that are the same, keeps the first.
  mutating func removeRepeats(by areSame: (Element, Element) -> Bool) {
    var kept = Swift.min(count, 1)
    for position in indices.dropFirst() where !areSame(self[kept - 1], self[position]) {
      swapAt(kept, position)
      kept += 1
    }
    removeLast(count - kept)
  }
}
