import Core

extension String {
  /// No name that a format looks for is nearly this long.
  private static let longestName: Int = 60

  /// A column's or a member's name without its letter case, spaces and punctuation.
  var looseName: String {
    let letters = utf8.prefix(Self.longestName).filter(\.isLetter)
    return String(decoding: letters.map(\.lowercased), as: UTF8.self)
  }

  /// Whether the two have the same ``looseName``. Not making those halves the time to read a task.
  fileprivate func isLoosely(_ other: String) -> Bool {
    let own = utf8.span.extracting(first: Self.longestName)
    let others = other.utf8.span.extracting(first: Self.longestName)
    var ownPosition = own.nextLetter(from: 0)
    var otherPosition = others.nextLetter(from: 0)
    while ownPosition < own.count, otherPosition < others.count {
      guard own[ownPosition].lowercased == others[otherPosition].lowercased else { return false }
      ownPosition = own.nextLetter(from: ownPosition + 1)
      otherPosition = others.nextLetter(from: otherPosition + 1)
    }
    return ownPosition == own.count && otherPosition == others.count
  }
}

extension Span<UInt8> {
  /// The position of the first letter from `start` on, or `count` if there is none.
  fileprivate func nextLetter(from start: Int) -> Int {
    var position = start
    while position < count, !self[position].isLetter {
      position += 1
    }
    return position
  }
}

extension JSON {
  /// The member with this name in any letter case or punctuation, or `null`.
  subscript(loosely name: String) -> JSON {
    guard let members = object else { return .null }
    if let exact = members[name] { return exact }
    let match = members.first { member in member.key.isLoosely(name) }
    return match?.value ?? .null
  }
}
