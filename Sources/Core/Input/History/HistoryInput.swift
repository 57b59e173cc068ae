/// A past run's times, as in `yesterday 20:00 to 12:00`, or the fields that correct a record.
enum HistoryInput: WordReader {
  static let fieldNames: [String]? = ["start", "end", "goal", "note", "timer"]
  static let mostRecords = 1

  static func read(_ input: TypedInput) throws -> Parsed {
    guard let reference = input.ids.first else { return try addition(input) }
    return try correction(of: reference, input)
  }

  private static func addition(_ input: TypedInput) throws -> Parsed {
    var fields = input.fields
    let namedTimes = [fields["start"], fields["end"]].compactMap(\.self)
    if namedTimes.count < 2 || !input.words.isEmpty {
      guard namedTimes.isEmpty else {
        throw Refusal.usage("Give both times by name, or both among the words.")
      }
      let times = try StartAndEnd(input.words, input.past)
      fields.values = [("start", times.start), ("end", times.end)] + fields.values
    }
    return Parsed("Add to the history", try input.command("history.add", fields), input.wording)
  }

  private static func correction(of reference: RecordReference, _ input: TypedInput) throws
    -> Parsed
  {
    guard input.words.isEmpty else {
      throw Refusal.usage("A correction names its start or end as a field.")
    }
    try input.fields["start"]?.refuseAsShift(signs: "-+")
    // As an end, +16h counts from the start.
    try input.fields["end"]?.refuseAsShift(signs: "-")

    let record = try Fast.find(
      reference, of: input.fields["timer"] ?? GoalTimer.fast, in: input.state)
    var fields = TypedFields(["id": record.id])
    fields.values += input.fields.values.filter { $0.name != "timer" }
    return Parsed(
      "Correct #\(record.number)", try input.command("history.update", fields), input.wording)
  }
}
