/// A persistent B+tree of rows, ordered by rank and then by key.
///
/// Copies share their nodes, so a change costs one path through the tree however many copies are
/// held. Removal does not rebalance: a node is dropped only when it is empty, so the tree stays as
/// deep as it was at its largest.
package struct Tree: Sendable {
  package static let allRanks: ClosedRange<Int> = .min ... .max

  /// A row at its place in the order.
  struct Slot: Sendable {
    let rank: Int
    let row: any Row

    /// Negative, zero or positive as this slot comes before, at or after a place.
    func order(againstRank rank: Int, key: String) -> Int {
      guard self.rank == rank else { return self.rank < rank ? -1 : 1 }
      return row.key.order(against: key)
    }
  }

  /// A leaf has rows and no children. A branch has one more child than it has slots: slot `i` is
  /// a lower bound for child `i + 1`, and lies above everything in child `i`.
  struct Node: Sendable {
    var slots: [Slot] = []
    var children: [Node] = []

    var isLeaf: Bool { children.isEmpty }
  }

  private var root: Node = Node()
  private(set) var count: Int = 0

  func row(_ key: String, rank: Int) -> (any Row)? {
    root.row(key, rank: rank)
  }

  /// Adds a row. If one had the same rank and key, that is replaced and returned.
  @discardableResult
  mutating func insert(_ row: any Row, rank: Int) -> (any Row)? {
    var replaced: (any Row)?
    let slot = Slot(rank: rank, row: row)
    if let split = root.insert(slot, key: row.key, replaced: &replaced) {
      root = Node(slots: [split.bound], children: [root, split.right])
    }
    if replaced == nil { count += 1 }
    return replaced
  }

  /// Removes and returns a row, if it is there.
  @discardableResult
  mutating func remove(_ key: String, rank: Int) -> (any Row)? {
    guard let removed = root.remove(rank: rank, key: key) else { return nil }
    count -= 1
    while root.children.count == 1 {
      root = root.children[0]
    }
    return removed
  }

  /// The rows whose rank is within `ranks`, in order or against it.
  func rows(in ranks: ClosedRange<Int> = allRanks, reversed: Bool = false) -> Cursor {
    Cursor(root, ranks: ranks, isReversed: reversed)
  }
}

extension Tree.Node {
  /// The most slots that a node has.
  private static let capacity: Int = 16

  /// The right half of a node that grew too large, for its parent to take in.
  fileprivate struct Split {
    let bound: Tree.Slot
    let right: Tree.Node
  }

  /// How many slots come before or at a place. In a branch that is the child which holds it.
  fileprivate func position(afterRank rank: Int, key: String) -> Int {
    var low = 0
    var high = slots.count
    while low < high {
      let middle = (low + high) / 2
      if slots[middle].order(againstRank: rank, key: key) <= 0 {
        low = middle + 1
      } else {
        high = middle
      }
    }
    return low
  }

  fileprivate func slot(before position: Int, hasRank rank: Int, key: String) -> Bool {
    position > 0 && slots[position - 1].order(againstRank: rank, key: key) == 0
  }

  fileprivate func row(_ key: String, rank: Int) -> (any Row)? {
    let position = position(afterRank: rank, key: key)
    guard isLeaf else { return children[position].row(key, rank: rank) }
    return slot(before: position, hasRank: rank, key: key) ? slots[position - 1].row : nil
  }

  fileprivate mutating func insert(_ new: Tree.Slot, key: String, replaced: inout (any Row)?)
    -> Split?
  {
    let position = position(afterRank: new.rank, key: key)
    if !isLeaf {
      let split = children[position].insert(new, key: key, replaced: &replaced)
      guard let split else { return nil }
      slots.insert(split.bound, at: position)
      children.insert(split.right, at: position + 1)
    } else if slot(before: position, hasRank: new.rank, key: key) {
      replaced = slots[position - 1].row
      slots[position - 1] = new
    } else {
      slots.insert(new, at: position)
    }

    guard slots.count > Self.capacity else { return nil }
    // Most rows arrive in order, so a node that overflows at its end is left full.
    let overflowedAtEnd = position == Self.capacity
    return split(at: overflowedAtEnd ? position : Self.capacity / 2)
  }

  fileprivate mutating func remove(rank: Int, key: String) -> (any Row)? {
    let position = position(afterRank: rank, key: key)
    if isLeaf {
      guard slot(before: position, hasRank: rank, key: key) else { return nil }
      return slots.remove(at: position - 1).row
    }

    let removed = children[position].remove(rank: rank, key: key)
    let childIsEmpty = children[position].slots.isEmpty && children[position].children.isEmpty
    if childIsEmpty {
      children.remove(at: position)
      if !slots.isEmpty { slots.remove(at: max(position - 1, 0)) }
    }
    return removed
  }

  /// Both halves get new arrays of their exact size, so that neither keeps unused room.
  private mutating func split(at cut: Int) -> Split {
    let bound = slots[cut]
    let right: Tree.Node
    if isLeaf {
      right = Tree.Node(slots: Array(slots[cut...]))
    } else {
      // A branch's bound moves up to the parent, and is in neither half.
      right = Tree.Node(slots: Array(slots[(cut + 1)...]), children: Array(children[(cut + 1)...]))
    }
    self = Tree.Node(slots: Array(slots[..<cut]), children: Array(children.prefix(cut + 1)))
    return Split(bound: bound, right: right)
  }
}
