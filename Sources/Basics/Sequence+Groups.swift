extension Sequence {
  /// The elements that share each key, in the order of the keys. No group is empty.
  package func sortedGroups<Key: Hashable & Comparable>(by key: (Element) -> Key) -> [(
    key: Key, value: [Element]
  )] {
    Dictionary(grouping: self, by: key).sorted { first, second in first.key < second.key }
  }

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
