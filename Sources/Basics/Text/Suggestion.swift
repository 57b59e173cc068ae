extension [String] {
  /// Names the element that `typo` is nearest to, as a sentence to put after another.
  ///
  /// It is empty if none is close, since a far-fetched name misleads more than none.
  package func suggestion(for typo: String) -> String {
    guard let name = closest(to: typo) else { return "" }
    return " The nearest is \(name.quoted)."
  }

  /// The element that `typo` is most likely a slip for, if any is close.
  package func closest(to typo: String) -> String? {
    // The work grows with the length, and the typo can be anything that somebody sent.
    let longestTypo = 40
    let typed = [UInt8](typo.prefix(longestTypo).lowercased().utf8)
    var closest: (name: String, cost: Int)?
    for name in self {
      guard let cost = cost(ofReading: typed, as: [UInt8](name.lowercased().utf8)) else { continue }
      if cost < closest?.cost ?? .max { closest = (name, cost) }
    }
    return closest?.name
  }

  /// Whether an element differs from `text` by no more than letter case and one slip of the finger.
  package func hasNearMiss(of text: String) -> Bool {
    let typed = [UInt8](text.lowercased().utf8)
    return contains { name in
      let wanted = [UInt8](name.lowercased().utf8)
      return abs(wanted.count - typed.count) <= 1 && editDistance(wanted, typed) <= 1
    }
  }
}

/// How unlike two spellings are, or `nil` if they are not close.
///
/// They are close with one slip in three letters, or if the name was only begun. An edit costs two,
/// and each letter of a shared beginning earns one back, since people seldom get that wrong.
private func cost(ofReading typed: [UInt8], as name: [UInt8]) -> Int? {
  let lettersPerSlip = 3
  let mostSlips = 3
  // The dashes of an option are no evidence that two are alike.
  let letters = typed.count { $0 != .ascii("-") }
  let distance = editDistance(name, typed)
  let isSlip = distance <= min(letters / lettersPerSlip, mostSlips)
  let isBegun = letters >= lettersPerSlip && name.starts(with: typed)
  guard isSlip || isBegun else { return nil }

  let sharedBeginning = zip(name, typed).prefix { wanted, got in wanted == got }
  return 2 * distance - sharedBeginning.count
}

/// The fewest insertions, removals, replacements and swaps of neighbours between two spellings.
private func editDistance(_ name: [UInt8], _ typed: [UInt8]) -> Int {
  // `table[i][j]` is the distance between the first i bytes of `name` and the first j of `typed`.
  var table = [[Int](0...typed.count)]
  for i in name.indices {
    var row = [i + 1]
    for j in typed.indices {
      let byReplacing = table[i][j] + (name[i] == typed[j] ? 0 : 1)
      let byRemoving = table[i][j + 1] + 1
      let byInserting = row[j] + 1
      var distance = min(byReplacing, byRemoving, byInserting)

      let isSwap = i > 0 && j > 0 && name[i] == typed[j - 1] && name[i - 1] == typed[j]
      if isSwap {
        distance = min(distance, table[i - 1][j - 1] + 1)
      }
      row.append(distance)
    }
    table.append(row)
  }
  return table[name.count][typed.count]
}
