import Core

extension String {
  /// A column's or a member's name without its letter case, spaces and punctuation.
  var looseName: String {
    // No name that a format looks for is nearly this long.
    let longestName = 60
    let letters = utf8.prefix(longestName).filter(\.isLetter)
    return String(decoding: letters.map(\.lowercased), as: UTF8.self)
  }
}

extension JSON {
  /// The member with this name in any letter case or punctuation, or `null`.
  subscript(loosely name: String) -> JSON {
    guard let members = object else { return .null }
    if let exact = members[name] { return exact }
    let wanted = name.looseName
    let match = members.first { member in member.key.looseName == wanted }
    return match?.value ?? .null
  }
}
