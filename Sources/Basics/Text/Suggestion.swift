extension [String] {
  /// Names the element that `typo` is nearest to, as a sentence to put after another.
  package func suggestion(for typo: String) -> String {
    // The work grows with the length, and the typo can be anything that somebody sent.
    let longestTypo = 40
    let typed = [UInt8](typo.prefix(longestTypo).lowercased().utf8)
    let candidates = map { name in
      (name: name, cost: cost(ofReading: typed, as: [UInt8](name.lowercased().utf8)))
    }
    let nearest = candidates.min { left, right in left.cost < right.cost }
    guard let nearest else { return "" }
    return " The nearest is \"\(nearest.name)\"."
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

/// How unlike two spellings are. An edit costs two, and each letter of a shared beginning earns
/// one back, since people seldom get the start of a word wrong.
private func cost(ofReading typed: [UInt8], as name: [UInt8]) -> Int {
  let sharedBeginning = zip(name, typed).prefix { wanted, got in wanted == got }
  return 2 * editDistance(name, typed) - sharedBeginning.count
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
