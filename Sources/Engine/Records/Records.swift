/// The records of one kind, in the order of their keys. It is a value that costs nothing to copy.
public struct Records<Element>: Sequence, Sendable {
  private let table: Table

  /// How many records there are.
  public var count: Int { table.count }
  /// Whether there are none.
  public var isEmpty: Bool { table.count == 0 }

  /// The record with this id or name.
  public subscript(key: String) -> Element? {
    table.row(key).map(Self.record)
  }

  /// Goes through the records in the order of their keys.
  public func makeIterator() -> AnyIterator<Element> {
    iterator(table.rows)
  }

  private func iterator(_ rows: Tree.Cursor) -> AnyIterator<Element> {
    var rows = rows
    return AnyIterator { rows.next().map(Self.record) }
  }

  /// A table has only rows of its own kind.
  private static func record(in row: any Row) -> Element {
    unsafeDowncast(row, to: RecordBox<Element>.self).record
  }
}

extension Records where Element: Record {
  init(_ table: Table) {
    self.table = table
  }

  /// The record with the lowest key.
  package var first: Element? { isEmpty ? nil : makeIterator().next() }

  /// The records whose rank in an index is within `ranks`, in its order or against it.
  package func ordered(
    by index: Index<Element>, in ranks: ClosedRange<Int> = Tree.allRanks, reversed: Bool = false
  ) -> AnyIterator<Element> {
    iterator(tree(index).rows(in: ranks, reversed: reversed))
  }

  package func first(by index: Index<Element>) -> Element? {
    ordered(by: index).next()
  }

  package func last(by index: Index<Element>) -> Element? {
    ordered(by: index, reversed: true).next()
  }

  /// How many records have a rank in an index.
  package func count(in index: Index<Element>) -> Int {
    tree(index).count
  }

  private func tree(_ index: Index<Element>) -> Tree {
    guard let position = Element.indexes.firstIndex(where: { $0 === index }) else { return Tree() }
    return table.index(at: position)
  }
}
