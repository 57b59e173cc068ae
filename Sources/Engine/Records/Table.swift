/// The rows of one kind: in the order of their keys, and in the order of each of its indexes.
package struct Table: Sendable {
  private var byKey: Tree = Tree()
  /// One tree for each of the kind's indexes, from the first write on.
  private var byIndex: [Tree] = []

  package var count: Int { byKey.count }
  /// Every row, in the order of their keys.
  package var rows: Tree.Cursor { byKey.rows() }

  package func row(_ key: String) -> (any Row)? {
    byKey.row(key, rank: key.rank)
  }

  /// The rows in the order of the index at `position` in the kind's `indexes`.
  func index(at position: Int) -> Tree {
    byIndex.indices.contains(position) ? byIndex[position] : Tree()
  }

  /// Sets the row that has a key, or removes it.
  mutating func set(_ key: String, to new: (any Row)?) {
    let rank = key.rank
    let old = if let new { byKey.insert(new, rank: rank) } else { byKey.remove(key, rank: rank) }
    updateIndexes(replacing: old, with: new)
  }

  private mutating func updateIndexes(replacing old: (any Row)?, with new: (any Row)?) {
    let oldRanks = old?.ranks
    let newRanks = new?.ranks
    let indexCount = (newRanks ?? oldRanks)?.count ?? 0
    while byIndex.count < indexCount {
      byIndex.append(Tree())
    }
    for position in 0..<indexCount {
      let oldRank = oldRanks?[position]
      let newRank = newRanks?[position]
      if let old, let oldRank, oldRank != newRank {
        byIndex[position].remove(old.key, rank: oldRank)
      }
      if let new, let newRank {
        byIndex[position].insert(new, rank: newRank)
      }
    }
  }
}

extension String {
  /// The first bytes as a number, which orders keys as their text does as far as it goes.
  ///
  /// Most comparisons of random ids end there, and fetch no row. That takes over a tenth off a
  /// large change to a synced store.
  fileprivate var rank: Int {
    let width = MemoryLayout<Int>.size - 1
    let bytes = utf8.span
    var rank = 0
    for position in 0..<width {
      let byte = position < bytes.count ? bytes[position] : 0
      rank = rank << UInt8.bitWidth | Int(byte)
    }
    return rank
  }
}
