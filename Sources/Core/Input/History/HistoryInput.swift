/// A past run's times, as in `yesterday 20:00 to 12:00`, or the fields that correct a record.
///
/// With a record, the word `rm` removes it.
enum HistoryInput: WordReader {
  static let fieldNames: [String]? = ["start", "end", "goal", "note", "timer"]
  static let mostRecords = 1

  static func read(_ input: TypedInput) throws -> Parsed {
    guard let reference = input.ids.first else { return try addition(input) }
    guard input.words != ["rm"] else { return try removal(of: reference, input) }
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

    var changes = input.fields
    changes.values.removeAll { $0.name == "timer" }
    let record = try find(reference, input) { number, which in
      .parse(.history, "corrects \(which)", id: String(number), fields: changes)
    }

    var fields = TypedFields(["id": record.id])
    fields.values += changes.values
    return Parsed(
      "Correct #\(record.number)", try input.command("history.update", fields), input.wording)
  }

  private static func removal(of reference: RecordReference, _ input: TypedInput) throws -> Parsed {
    let record = try find(reference, input) { number, which in
      .action("history.remove", "removes \(which)", ["id": number.json])
    }
    let command = Command("history.remove", ["id": record.id.json])
    return Parsed("Remove #\(record.number)", command, input.wording)
  }

  /// Refuses a `last` that could mean two records, with a `hint` for each.
  private static func find(
    _ reference: RecordReference, _ input: TypedInput,
    hint: (_ number: Int, _ which: String) -> Hint
  ) throws -> Fast {
    let timer = input.fields["timer"] ?? GoalTimer.fast
    let record = try Fast.find(reference, of: timer, in: input.state)
    guard reference.isLast, let added = input.state.justAddedRun(otherThan: record) else {
      return record
    }
    throw Refusal.usage(
      """
      Which is meant by "last"? You have just added \(added.numberAndTimes), but the latest is \
      \(record.numberAndTimes).
      """
    ).suggesting(hint(added.number, "the one that you added"), hint(record.number, "the latest"))
  }
}
