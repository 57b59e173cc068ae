/// A persistent B+tree of rows, ordered by rank and then by key.
///
/// Copies share structure, so a change costs a path through the tree however many copies are held. Nodes are not
/// rebalanced on removal, only dropped when empty: the depth stays that of the largest the tree has been.
struct Tree: Sendable {
  struct Entry: Sendable {
    let rank: Int
    let row: any Row

    func order(against rank: Int, _ key: String) -> Int {
      self.rank == rank ? row.key.order(against: key) : self.rank < rank ? -1 : 1
    }
  }

  fileprivate struct Node: Sendable {
    static let capacity: Int = 16

    /// In a leaf, its rows. In a branch, a lower bound for each child but the first.
    var entries: [Entry] = []
    var children: [Node] = []

    /// How many entries come before or at a place.
    func count(upTo rank: Int, _ key: String) -> Int {
      var (low, high) = (0, entries.count)
      while low < high {
        let middle = (low + high) / 2
        if entries[middle].order(against: rank, key) <= 0 {
          low = middle + 1
        } else {
          high = middle
        }
      }
      return low
    }

    /// Returns the new right half and its lower bound, if the node had to split.
    mutating func insert(_ entry: Entry, _ key: String, total: inout Int) -> (Entry, Node)? {
      let index = count(upTo: entry.rank, key)
      if !children.isEmpty {
        guard let (bound, sibling) = children[index].insert(entry, key, total: &total) else {
          return nil
        }
        entries.insert(bound, at: index)
        children.insert(sibling, at: index + 1)
      } else if index > 0, entries[index - 1].order(against: entry.rank, key) == 0 {
        entries[index - 1] = entry
      } else {
        entries.insert(entry, at: index)
        total += 1
      }
      guard entries.count > Self.capacity else { return nil }
      // Most rows arrive in order, so a node that overflows at its end is left full.
      let cut = index == Self.capacity ? index : Self.capacity / 2
      let right =
        children.isEmpty
        ? Node(entries: Array(entries[cut...]))
        : Node(entries: Array(entries[(cut + 1)...]), children: Array(children[(cut + 1)...]))
      defer {
        self = Node(entries: Array(entries[..<cut]), children: Array(children.prefix(cut + 1)))
      }
      return (entries[cut], right)
    }

    mutating func remove(_ rank: Int, _ key: String, total: inout Int) {
      let index = count(upTo: rank, key)
      if children.isEmpty {
        guard index > 0, entries[index - 1].order(against: rank, key) == 0 else { return }
        entries.remove(at: index - 1)
        total -= 1
      } else {
        children[index].remove(rank, key, total: &total)
        guard children[index].entries.isEmpty, children[index].children.isEmpty else { return }
        children.remove(at: index)
        if !entries.isEmpty { entries.remove(at: max(index - 1, 0)) }
      }
    }
  }

  private var root: Node = Node()
  private(set) var count: Int = 0

  func row(_ key: String, rank: Int = 0) -> (any Row)? {
    var node = root
    while !node.children.isEmpty { node = node.children[node.count(upTo: rank, key)] }
    let index = node.count(upTo: rank, key) - 1
    return index >= 0 && node.entries[index].order(against: rank, key) == 0
      ? node.entries[index].row : nil
  }

  mutating func insert(_ row: any Row, rank: Int = 0) {
    guard let (bound, sibling) = root.insert(Entry(rank: rank, row: row), row.key, total: &count)
    else { return }
    root = Node(entries: [bound], children: [root, sibling])
  }

  mutating func remove(_ key: String, rank: Int = 0) {
    root.remove(rank, key, total: &count)
    while root.children.count == 1 { root = root.children[0] }
  }

  /// The rows whose rank is in `ranks`, in order or against it.
  func rows(in ranks: ClosedRange<Int> = .min ... .max, reversed: Bool = false) -> Cursor {
    var cursor = Cursor(ranks: ranks, step: reversed ? -1 : 1)
    cursor.descend(root)
    return cursor
  }

  struct Cursor: Sequence, IteratorProtocol {
    fileprivate let ranks: ClosedRange<Int>
    fileprivate let step: Int
    fileprivate var path: [(node: Node, index: Int)] = []

    fileprivate mutating func descend(_ node: Node) {
      let passed = node.entries.prefix {
        step > 0 ? $0.rank < ranks.lowerBound : $0.rank <= ranks.upperBound
      }.count
      path.append((node, step < 0 && node.children.isEmpty ? passed - 1 : passed))
    }

    mutating func next() -> (any Row)? {
      while !path.isEmpty {
        let (node, index) = path[path.count - 1]
        path[path.count - 1].index += step
        if node.children.indices.contains(index) {
          descend(node.children[index])
        } else if node.children.isEmpty, node.entries.indices.contains(index) {
          if ranks.contains(node.entries[index].rank) { return node.entries[index].row }
          path = []
        } else {
          path.removeLast()
        }
      }
      return nil
    }
  }
}
