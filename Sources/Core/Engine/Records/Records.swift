/// The rows of one kind, by key and in the order of each index.
struct Table: Sendable {
  private(set) var rows: Tree = Tree()
  private(set) var indexes: [Tree] = []

  mutating func replace(_ old: (any Row)?, with new: (any Row)?) {
    if let new { rows.insert(new) } else if let old { rows.remove(old.key) }
    let (oldRanks, newRanks) = (old?.ranks, new?.ranks)
    for slot in (newRanks ?? oldRanks ?? []).indices {
      if slot == indexes.count { indexes.append(Tree()) }
      if let old, let rank = oldRanks?[slot], rank != newRanks?[slot] {
        indexes[slot].remove(old.key, rank: rank)
      }
      if let new, let rank = newRanks?[slot] { indexes[slot].insert(new, rank: rank) }
    }
  }
}

/// The records of one kind, in the order of their keys. It is a value, and copying it costs nothing.
public struct Records<Element>: Sequence, Sendable {
  private let table: Table
  private let unwrap: @Sendable (any Row) -> Element?

  /// How many records there are.
  public var count: Int { table.rows.count }
  /// Whether there are none.
  public var isEmpty: Bool { table.rows.count == 0 }

  /// The record with this id or name.
  public subscript(key: String) -> Element? { table.rows.row(key).flatMap(unwrap) }

  /// Goes through the records in the order of their keys.
  public func makeIterator() -> AnyIterator<Element> { iterator(table.rows.rows()) }

  private func iterator(_ cursor: Tree.Cursor) -> AnyIterator<Element> {
    var cursor = cursor
    return AnyIterator { cursor.next().flatMap(unwrap) }
  }
}

extension Records where Element: Record {
  init(_ table: Table) {
    self.table = table
    unwrap = { $0.record() }
  }

  func ordered(
    by index: Index<Element>, in ranks: ClosedRange<Int> = .min ... .max, reversed: Bool = false
  )
    -> AnyIterator<Element>
  {
    iterator(tree(index).rows(in: ranks, reversed: reversed))
  }

  func first(by index: Index<Element>) -> Element? { ordered(by: index).next() }
  func last(by index: Index<Element>) -> Element? { ordered(by: index, reversed: true).next() }
  func count(in index: Index<Element>) -> Int { tree(index).count }

  private func tree(_ index: Index<Element>) -> Tree {
    zip(Element.indexes, table.indexes).first { $0.0 === index }?.1 ?? Tree()
  }
}
