/// The members of a JSON object, in the order in which they were added. Keys compare by their bytes.
public struct JSONObject: Sendable, Equatable, Sequence {
  /// Up to this many members, a search is quicker than a hash.
  private static let searchLimit: Int = 16

  private var members: [(key: String, value: JSON)] = []
  private var positions: [ExactText: Int]?

  /// Makes an object from keys and values. Of two members with one key, the last wins.
  public init(_ pairs: [(String, JSON)] = []) {
    members.reserveCapacity(pairs.count)
    for (key, value) in pairs { self[key] = value }
  }

  /// Takes members whose keys are known to differ.
  package init(distinct members: [(key: String, value: JSON)]) {
    self.members = members
    indexIfLarge()
  }

  package init(capacity: Int) { members.reserveCapacity(capacity) }

  /// The number of members.
  public var count: Int { members.count }
  /// The keys, in order.
  public var keys: [String] { members.map(\.key) }
  /// The values, in order.
  public var values: [JSON] { members.map(\.value) }

  /// The member called `key`. Setting `nil` removes it.
  public subscript(key: String) -> JSON? {
    get { position(of: key).map { members[$0].value } }
    set {
      switch (position(of: key), newValue) {
      case (let position?, let value?): members[position].value = value
      case (nil, let value?):
        positions?[ExactText(key)] = members.count
        members.append((key, value))
        indexIfLarge()
      case (let position?, nil): remove(at: position)
      case (nil, nil): break
      }
    }
  }

  /// Goes through the members in order.
  public func makeIterator() -> IndexingIterator<[(key: String, value: JSON)]> {
    members.makeIterator()
  }

  /// Compares members regardless of their order.
  public static func == (left: JSONObject, right: JSONObject) -> Bool {
    left.count == right.count && left.members.allSatisfy { right[$0.key] == $0.value }
  }

  private func position(of key: String) -> Int? {
    if let positions { return positions[ExactText(key)] }
    return members.firstIndex { $0.key.isSame(as: key) }
  }

  private mutating func indexIfLarge() {
    guard positions == nil, members.count > Self.searchLimit else { return }
    positions = Dictionary(members.enumerated().map { (ExactText($1.key), $0) }) { $1 }
  }

  /// A large object gives up its order here, so that removing costs the same at any size.
  private mutating func remove(at position: Int) {
    guard positions != nil else {
      members.remove(at: position)
      return
    }
    members.swapAt(position, members.count - 1)
    positions?[ExactText(members[position].key)] = position
    let removed = members.removeLast()
    positions?[ExactText(removed.key)] = nil
  }
}
