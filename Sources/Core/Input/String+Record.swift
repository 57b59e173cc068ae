extension String {
  /// Whether it is a record's number, its id or `last`.
  package var namesRecord: Bool {
    let number = after("#") ?? self
    let isNumber = !number.isEmpty && number.utf8.allSatisfy(\.isDigit)
    return isNumber || self == "last" || Identifier.isWellFormed(lowercased())
  }

  /// Whether it is nothing but records' numbers, ranges or ids, as in `4-6,9`.
  package var namesRecords: Bool {
    !commaPieces.isEmpty && commaPieces.allSatisfy { $0.namesRecord || $0.endsOfRange != nil }
  }

  /// The name in a word such as `+shop`.
  package var addedTag: String? {
    guard let name = after("+")?.nonEmpty else { return nil }
    // A number after + is a sum or a telephone number.
    return name.utf8.allSatisfy(\.isDigit) ? nil : name
  }

  /// The name in Taskwarrior's `project:home`, which is a tag here. The key may be shortened to `pro`.
  var project: String? {
    guard let (key, name) = halves(at: ":"), key.hasPrefix("pro"), "project".hasPrefix(key) else {
      return nil
    }
    return name.nonEmpty
  }

  package var commaPieces: [String] { split(separator: ",").compactMap { $0.trimmed.nonEmpty } }

  /// The numbers in `4-6`.
  package var endsOfRange: (first: Int, last: Int)? {
    guard let (opening, closing) = halves(at: "-"),
      (opening + closing).utf8.allSatisfy(\.isDigit), let first = Int(opening),
      let last = Int(closing)
    else { return nil }
    return (first, last)
  }
}
