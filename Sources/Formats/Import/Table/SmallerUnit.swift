import Core

/// A column with the rest of a weight, beside the one with its whole units: pounds after stones,
/// ounces after pounds, or grams after kilograms.
struct SmallerUnit {
  private static let fillers: Set<String> = ["weight", "body", "in"]

  /// Each unit, with the words for the next smaller one and how many of those it has.
  private static let steps: [(larger: KnownUnit, words: Set<String>, count: Double)] = [
    (.stones, ["lb", "lbs", "pound", "pounds"], KnownUnit.poundsPerStone),
    (.pounds, ["oz", "ounce", "ounces"], KnownUnit.ouncesPerPound),
    (.kilograms, Amount.gramWords, 1000),
  ]

  let position: Int
  /// How many make one of the unit in the first column.
  let countPerWhole: Double

  /// Those that go with the column at `position`, which is in `unit`.
  static func all(of position: Int, unit: KnownUnit?, in table: Table) -> [SmallerUnit] {
    guard let step = steps.first(where: { $0.larger == unit }) else { return [] }
    let ownWords = fillers.union(table.titles[position].words)
    let found = table.titles.indices.first { other in
      other != position && table.titles[other].means(step.words, with: ownWords)
    }
    guard let next = found else { return [] }

    // With larger numbers, that column has the whole weight again.
    let cells = table.rows.prefix(Table.sampleSize).compactMap { $0.figure(at: next) }
    let numbers = cells.compactMap { Spreadsheet.number($0, isWhole: false) }
    guard numbers.median ?? 0 < step.count else { return [] }

    let unitOfNext: KnownUnit? = step.larger == .stones ? .pounds : nil
    let further = all(of: next, unit: unitOfNext, in: table).map { smaller in
      SmallerUnit(position: smaller.position, countPerWhole: smaller.countPerWhole * step.count)
    }
    return [SmallerUnit(position: next, countPerWhole: step.count)] + further
  }

  /// The column with the whole units, if the one at `position` has only the rest.
  static func wholeUnits(for position: Int, in table: Table) -> Int? {
    table.titles.indices.first { other in
      let title = table.titles[other]
      return ReadingColumns.couldBeWeight(title)
        && all(of: other, unit: title.knownUnit, in: table).contains { $0.position == position }
    }
  }

  /// What a row's cell adds, in the unit of the first column.
  func fraction(in row: Table.Row) throws -> Double {
    guard let cell = row.figure(at: position),
      !ImportBuilder.wordsForNothing.contains(cell.lowercased())
    else { return 0 }
    guard let rest = try Amount.read(cell, of: .weight), (0..<countPerWhole).contains(rest.value)
    else {
      throw Refusal.invalid("\(cell.quoted) is no part of a whole unit of the weight beside it.")
    }
    return rest.value / countPerWhole
  }
}
