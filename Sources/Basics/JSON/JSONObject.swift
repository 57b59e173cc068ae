/// The members of a JSON object, in the order in which they were added.
///
/// Keys compare by their bytes, and no two members have the same one. A large object may change
/// its order when a member is removed.
public struct JSONObject: Sendable, Equatable, Sequence {
  /// Up to this many members, as in a record, an object is searched. A larger one gets an index,
  /// since parsing it would otherwise take quadratic time.
  private static let searchLimit: Int = 16

  private var members: [(key: String, value: JSON)] = []
  /// Where each key is in `members`. An object has this once it has grown past `searchLimit`.
  private var positions: [ExactText: Int]?

  /// Makes an object from keys and values. Of two members with one key, the last wins.
  public init(_ pairs: [(String, JSON)] = []) {
    members.reserveCapacity(pairs.count)
    for (key, value) in pairs {
      self[key] = value
    }
  }

  /// The number of members.
  public var count: Int { members.count }
  /// The keys, in order.
  public var keys: [String] { members.map(\.key) }
  /// The values, in order.
  public var values: [JSON] { members.map(\.value) }

  /// The member called `key`. Setting `nil` removes it.
  public subscript(key: String) -> JSON? {
    get {
      guard let position = position(of: key) else { return nil }
      return members[position].value
    }
    set {
      switch (position(of: key), newValue) {
      case (let position?, let value?):
        members[position].value = value
      case (let position?, nil):
        remove(at: position)
      case (nil, let value?):
        positions?[ExactText(key)] = members.count
        members.append((key, value))
        indexIfLarge()
      case (nil, nil):
        break
      }
    }
  }

  /// Goes through the members in order.
  public func makeIterator() -> IndexingIterator<[(key: String, value: JSON)]> {
    members.makeIterator()
  }

  /// Compares members regardless of their order.
  public static func == (left: JSONObject, right: JSONObject) -> Bool {
    guard left.count == right.count else { return false }
    return left.members.allSatisfy { member in right[member.key] == member.value }
  }

  private func position(of key: String) -> Int? {
    if let positions { return positions[ExactText(key)] }
    return members.indices.first { position in members[position].key.isSame(as: key) }
  }

  private mutating func remove(at position: Int) {
    guard positions != nil else {
      members.remove(at: position)
      return
    }
    // The last member fills the gap, so that only one position changes, at any size.
    members.swapAt(position, members.count - 1)
    positions?[ExactText(members[position].key)] = position
    let removed = members.removeLast()
    positions?[ExactText(removed.key)] = nil
  }

  private mutating func indexIfLarge() {
    guard positions == nil, members.count > Self.searchLimit else { return }
    var index = [ExactText: Int](minimumCapacity: members.count)
    for (position, member) in members.enumerated() {
      index[ExactText(member.key)] = position
    }
    positions = index
  }
}
