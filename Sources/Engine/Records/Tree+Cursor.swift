extension Tree {
  /// Goes through the rows whose rank is within a range, visiting only the nodes that hold them.
  package struct Cursor: Sequence, IteratorProtocol {
    /// A node on the way down from the root, and the child or slot in it that comes next.
    private struct Visit {
      let node: Node
      var position: Int
    }

    private let ranks: ClosedRange<Int>
    private let isReversed: Bool
    private var path: [Visit] = []

    init(_ root: Node, ranks: ClosedRange<Int>, isReversed: Bool) {
      self.ranks = ranks
      self.isReversed = isReversed
      descend(into: root)
    }

    package mutating func next() -> (any Row)? {
      while let visit = path.last {
        path[path.count - 1].position += isReversed ? -1 : 1
        let node = visit.node
        if node.children.indices.contains(visit.position) {
          descend(into: node.children[visit.position])
        } else if node.isLeaf, node.slots.indices.contains(visit.position) {
          let slot = node.slots[visit.position]
          if ranks.contains(slot.rank) { return slot.row }
          // The first row outside the range ends it.
          path = []
        } else {
          path.removeLast()
        }
      }
      return nil
    }

    /// Enters a node at the first place that can be within the range.
    private mutating func descend(into node: Node) {
      let position: Int
      if isReversed {
        let reached = node.slots.prefix { $0.rank <= ranks.upperBound }.count
        position = node.isLeaf ? reached - 1 : reached
      } else {
        position = node.slots.prefix { $0.rank < ranks.lowerBound }.count
      }
      path.append(Visit(node: node, position: position))
    }
  }
}
