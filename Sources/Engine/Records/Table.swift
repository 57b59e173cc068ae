/// The rows of one kind: in the order of their keys, and in the order of each of its indexes.
package struct Table: Sendable {
  /// In `byKey` every row has this rank, so that the keys alone decide.
  private static let sameRank = 0

  private var byKey: Tree = Tree()
  /// One tree for each of the kind's indexes, from the first write on.
  private var byIndex: [Tree] = []

  package var count: Int { byKey.count }
  /// Every row, in the order of their keys.
  package var rows: Tree.Cursor { byKey.rows() }

  package func row(_ key: String) -> (any Row)? {
    byKey.row(key, rank: Self.sameRank)
  }

  /// The rows in the order of the index at `position` in the kind's `indexes`.
  func index(at position: Int) -> Tree {
    byIndex.indices.contains(position) ? byIndex[position] : Tree()
  }

  /// Sets the row that has a key, or removes it.
  mutating func set(_ key: String, to new: (any Row)?) {
    let rank = Self.sameRank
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
