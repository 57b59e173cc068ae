import Core

/// The amounts in a table of readings.
///
/// A unit is never guessed. It comes from the cell, its row, the column's title, a line above the
/// header or the user, in that order.
struct ReadingAmounts {
  private static let noReading: Refusal = .invalid("It has no reading: its value is empty or 0.")

  private let table: Table
  private let columns: ReadingColumns
  private let chosenUnit: String?
  private let unitOfColumn: String?

  /// Takes the line that names the unit out of the table's preamble, if there is one.
  init(_ table: inout Table, columns: ReadingColumns, chosenUnit: String?) {
    let title = table.titles[columns.value]
    var unit = title.knownUnit?.rawValue ?? title.words.last(where: Amount.gramWords.contains)
    // Beside a weight, other words in brackets are no unit, as in "Weight (morning)".
    if !ReadingColumns.isWeight(title), !ReadingColumns.isWater(title) {
      unit = unit ?? title.bracketed
    }
    // Libra has "#Units: kg" above its header.
    let line = table.preamble.map(Title.init).firstIndex { line in
      line.has(anyOf: ["unit", "units"]) && line.knownUnit != nil
    }
    if unit == nil, let line { unit = Title(table.preamble.remove(at: line)).knownUnit?.rawValue }

    self.table = table
    self.columns = columns
    self.chosenUnit = chosenUnit
    unitOfColumn = unit
  }

  /// The first unit that the file or the user gives, other than in a value's own cell.
  var firstUnit: String? { table.rows.lazy.compactMap(unitInFile).first ?? chosenUnit }

  /// Refuses the file if a value has no unit, and says what is in doubt about the one that it has.
  func check(as quantity: Quantity, _ builder: inout ImportBuilder) throws {
    let chosen = try Refusal.naming("--unit") { try chosenUnit.map(quantity.unit) }
    let bare = table.rows.filter { row in
      guard let amount = try? Amount.read(row.figure(at: columns.value) ?? "", of: quantity) else {
        return false
      }
      return amount.unit == nil && amount.value != 0
    }
    let needsUnit = bare.contains { unitInFile(for: $0) == nil }
    if chosen == nil, needsUnit {
      throw Self.askForUnit(of: quantity, in: table.titles[columns.value].text.quoted)
    }
    let own = table.rows.lazy.compactMap { try? amount(in: $0, of: quantity).unit }.first
    if let chosen, !needsUnit, let own, KnownUnit(spelled: own) != chosen {
      builder.guess("--unit is not used, since the file says \(own.quoted).")
    }
    if !bare.isEmpty, columns.smallerUnits.isEmpty, firstUnit == KnownUnit.stones.rawValue {
      builder.guess("Stones are read as decimals, so 12.5 is 12 st 7 lb.")
    }
  }

  /// Only Vigil's own table has readings of zero. Scales write that for what they did not measure.
  func amount(in row: Table.Row, of quantity: Quantity?) throws -> Amount {
    var cell = row.figure(at: columns.value).map(CSV.unguarded) ?? ""
    if ImportBuilder.wordsForNothing.contains(cell.lowercased()) { throw Self.noReading }
    let unit = unitInFile(for: row) ?? chosenUnit
    if unit == KnownUnit.litres.rawValue, cell.last?.isNumber == true {
      // With its unit, 1.500 is not in doubt.
      cell += " l"
    }

    // Only a program writes an exponent, and then no unit beside it.
    let plain = cell.lowercased().contains("e") ? Double(cell).map { Amount($0, unit: nil) } : nil
    guard var amount = try plain ?? Amount.read(cell, of: quantity) else {
      throw Refusal.invalid("\(cell.quoted) is not a number.")
    }
    for smaller in columns.smallerUnits {
      amount.value += try smaller.fraction(in: row)
    }
    guard amount.value != 0 || columns.id != nil else { throw Self.noReading }
    amount.unit = amount.unit ?? unit

    guard let quantity else { return amount }
    guard amount.unit != nil else { throw Self.askForUnit(of: quantity, in: "it") }
    return amount.withGramsAsKilograms(for: quantity.rawValue)
  }

  private func unitInFile(for row: Table.Row) -> String? {
    row.text(at: columns.unit).map(CSV.unguarded) ?? unitOfColumn
  }

  private static func askForUnit(of quantity: Quantity, in place: String) -> Refusal {
    let choices = quantity.units.map { "--unit \($0.rawValue)" }.listed("or")
    return .invalid("The file names no unit for \(place). Say which with \(choices).")
  }
}

extension Amount {
  static let gramWords: Set<String> = ["g", "gram", "grams"]

  /// Vigil keeps no weight in grams.
  func withGramsAsKilograms(for kind: String) -> Amount {
    let isInGrams = Self.gramWords.contains(unit?.lowercased() ?? "")
    guard Quantity(named: kind) == .weight, isInGrams else { return self }
    return Amount(value / 1000, unit: KnownUnit.kilograms.rawValue)
  }
}
