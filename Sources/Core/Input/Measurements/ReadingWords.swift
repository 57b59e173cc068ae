/// The words of `12st 11lb yesterday` or `1.2 mmol/L 8pm`, split into an amount and a time.
package struct ReadingWords {
  /// As many as `12 st 11 lb` has.
  private static let mostAmountWords: Int = 4
  /// Nobody weighs this much, so as a weight such a number is a year to list.
  private static let years: ClosedRange<Int> = 1970...2100
  /// A slip in one of these must not become a unit.
  private static let dayWords: [String] = ["yesterday", "today"] + Day.weekdays

  let amount: Amount
  let time: String?

  /// Whether the words are meant as a reading, and not as a range of days or a time.
  package static func areReading(_ typed: [String], of kind: String, _ reader: TimeReader) -> Bool {
    let words = typed.flatMap(\.words)
    let beginsWithNumber = words.first?.drop { "-.".contains($0) }.first?.isNumber == true
    return beginsWithNumber && !isRange(words, of: Quantity(named: kind), reader)
  }

  /// Returns `nil` if the words are no reading.
  init?(_ typed: [String], of kind: String, _ reader: TimeReader) throws {
    guard Self.areReading(typed, of: kind, reader) else { return nil }
    let words = typed.flatMap(\.words)
    let quantity = Quantity(named: kind)

    // The shortest amount comes first, so that no word of the time is taken for a unit.
    var firstRefusal: (any Error)?
    for count in 1...min(words.count, Self.mostAmountWords) {
      let rest = words.dropFirst(count).joined(separator: " ").nonEmpty
      guard rest.map(reader.isDayOrTime) ?? true else { continue }
      do {
        guard let amount = try Self.amount(words.prefix(count), of: quantity) else { continue }
        self.amount = amount
        time = rest
        return
      } catch {
        firstRefusal = firstRefusal ?? error
      }
    }
    let example = quantity == .weight ? "81.4kg yesterday 7:30" : "250ml yesterday 14:00"
    throw firstRefusal
      ?? Refusal.invalid(
        "\(words.joined(separator: " ").quoted) is not a value and a time, as in \(example).")
  }

  /// Whether words that begin with a digit name days, as `2025-07` and `1 dec to 5 dec` do.
  private static func isRange(_ words: [String], of quantity: Quantity?, _ reader: TimeReader)
    -> Bool
  {
    if words.count == 1, let number = Int(words[0]) {
      return quantity == .weight && years.contains(number)
    }
    if reader.isSpan(words.joined(separator: " ")) { return true }
    // "80 monday" is a reading, and so is "5 jan 3" of any kind.
    guard words.count == 1, reader.namesDays(words) else { return false }
    return quantity != nil || words[0].contains("-") || words[0].contains("/")
  }

  private static func amount(_ words: ArraySlice<String>, of quantity: Quantity?) throws -> Amount?
  {
    guard var amount = try Amount.read(words.joined(separator: " "), of: quantity) else {
      return nil
    }
    guard let unit = amount.unit else { return amount }
    if unit.count > "days".count, dayWords.hasNearMiss(of: unit) {
      throw Refusal.invalid("\(unit.quoted) is not a day.\(dayWords.suggestion(for: unit))")
    }
    if unit.words.count > 1, KnownUnit(spelled: unit) == nil { return nil }
    amount.unit = try quantity?.unit(spelled: unit).rawValue ?? unit
    return amount
  }
}
