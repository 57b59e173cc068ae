/// A reading, as in `weight 12st 11lb yesterday`. A correction has a value, a time or both.
enum MeasurementInput: WordReader {
  static let fieldNames: [String]? = ["kind", "at", "note"]
  static let mostRecords = 1

  static func read(_ input: TypedInput) throws -> Parsed {
    guard let reference = input.ids.first else { return try addition(input) }
    return try correction(
      of: Reading.find(reference, of: input.fields["kind"], in: input.state), input)
  }

  private static func addition(_ input: TypedInput) throws -> Parsed {
    let (kind, words) = try kindAndWords(input)
    guard let typed = try Refusal.asUsage({ try ReadingWords(words, of: kind, input.past) }) else {
      throw Refusal.usage("Give a number after \(kind.quoted), with or without its unit.")
    }
    var amount = typed.amount
    amount.unit = amount.unit ?? input.state.preferences.measurements.unit(of: kind)
    let time = try input.once(typed.time, orField: "at", called: "time").map(input.past.filingTime)
    let command = Command(
      "measurement.add",
      [
        "kind": kind.json, "value": amount.value.json, "unit": amount.unit?.json,
        "at": (time ?? input.impliedTime)?.json, "note": input.fields["note"]?.json,
      ])
    return Parsed("Add \(kind.sanitized) \(amount.text)", command, input.wording)
  }

  /// The kind is a field, or the first word, or follows from a unit such as `kg`.
  private static func kindAndWords(_ input: TypedInput) throws -> (kind: String, words: [String]) {
    let words = input.words
    if let kind = input.fields["kind"] { return (kind, words) }
    if let first = words.first, !first.isAmount { return (first, Array(words.dropFirst())) }

    let unit = words.prefix(2).joined().drop { !$0.isLetter }
    let spellings = [String(unit), words.first?.filter(\.isLetter) ?? ""]
    guard let quantity = spellings.compactMap(KnownUnit.init(spelled:)).first?.quantity else {
      throw Refusal.usage("Say first what is measured, as in \"water 250ml\".")
    }
    return (quantity.rawValue, words)
  }

  private static func correction(of old: Reading, _ input: TypedInput) throws -> Parsed {
    let typed = try Refusal.asUsage { try ReadingWords(input.words, of: old.kind, input.past) }
    let inWords = typed == nil ? input.text.nonEmpty : typed?.time
    let time = try input.once(inWords, orField: "at", called: "time").map { text in
      try self.time(text, replacing: old, input.past)
    }
    // A bare number is in the unit that is shown, as it is for a new reading.
    let unit = typed.flatMap {
      $0.amount.unit ?? input.state.preferences.measurements.unit(of: old.kind)
    }
    let command = Command(
      "measurement.update",
      [
        "id": old.id.json, "value": typed?.amount.value.json, "unit": unit?.json, "at": time?.json,
        "note": input.fields["note"]?.json,
      ])
    let value = typed.map { " to " + Amount($0.amount.value, unit: unit ?? old.unit).text }
    return Parsed(
      "Correct \(old.kind.sanitized) #\(old.number)\(value ?? "")", command, input.wording)
  }

  /// In a correction, a clock time by itself stays on the reading's own day.
  private static func time(_ text: String, replacing old: Reading, _ reader: TimeReader) throws
    -> Moment
  {
    let onItsDay = LocalTime.time(reading: text).flatMap { clock in
      Moment(LocalTime(day: old.local.day, time: clock), offset: old.offset)
    }
    return try onItsDay ?? reader.filingTime(text)
  }
}

extension String {
  /// Whether it is a number, by itself or with a known unit, and so cannot be a kind's name.
  package var isAmount: Bool {
    guard let amount = try? Amount.read(self, of: nil) else { return false }
    return amount.unit.map { KnownUnit(spelled: $0) != nil } ?? true
  }
}
