/// Importing and exporting records. Reading other apps' files is the work of a client and the
/// Formats module.
enum TransferFeature: StoreFeature {
  static let kinds: [any Record.Type] = [RawRecord.self]
  static var actions: [Definition] { [importRecords] }
  static var queries: [Query] { [export] }
  static let phrases: KeyValuePairs<String, String> = [
    "import": "imported records"
  ]

  private static let export: Query = Query(
    "export",
    summary: """
      Everything in the store, in the form that an import takes. With `from` or `to`, it has only \
      the records of those days.
      """,
    parameters: [DayRange.from, DayRange.to] + Viewpoint.parameters, answer: ExportedState.self
  ) { arguments in
    let part = try RangeExport(days: DayRange(arguments), viewpoint: Viewpoint(arguments))
    return arguments.has(DayRange.from) || arguments.has(DayRange.to) ? .state(part) : .export
  }

  private static let records: Parameter<JSON> = Parameter(
    "records", .json, help: "Records in the shape of the state.", schema: ["type": "object"]
  ) { json in json }
  private static let more: Parameter<Bool> = Parameter(
    "more", .flag,
    help: "Stages these records; a later import on this connection commits them all.")
  private static let dryRun: Parameter<Bool> = Parameter(
    "dryRun", .flag, help: "Reports what would happen, and changes nothing.")
  private static let allMatches: Parameter<Bool> = Parameter(
    "allMatches", .flag,
    help: "Lists every record that was there already in `matches`, and not only a hundred.")

  private static let importRecords: Definition = Definition(
    "import",
    summary: "Adds records as one change, keeping their ids and overlaps.",
    parameters: [records, more, dryRun, allMatches], role: .ordinary
  ) { command, parameters in
    .importRecords(decode(command, for: parameters))
  } sentence: { reply, _ in
    try report(in: reply)
  }
  .ifUnchanged { reply, _ in "Nothing changed. \(try report(in: reply))" }

  private static func report(in reply: ActionReply) throws -> String {
    let result = reply["result"]
    let counts = "\(result["added"]) added, \(result["duplicates"]) already there."
    return try ([counts] + [String](json: result["remarks"])).joined(separator: " ").sanitized
  }

  private static func decode(_ command: Command, for parameters: [Declaration]) -> ImportAction {
    do {
      let arguments = try Arguments(command, for: parameters)
      let isPart = try arguments.isSet(more)
      // A part whose records are null is most likely a script's slip, and would leave a gap.
      let archive: JSON =
        switch try arguments[records.nullable] {
        case .set(let archive): archive
        case .clear where isPart: .null
        case .clear, .keep: [:]
        }
      return try ImportAction(
        isPart: isPart, isDryRun: arguments.isSet(dryRun),
        listsAllMatches: arguments.isSet(allMatches),
        rows: .success(Archive.rows(archive, in: .vigil)))
    } catch {
      let isPart = command.arguments[more.declaration.name]?.bool ?? false
      return ImportAction(isPart: isPart, isDryRun: false, rows: .failure(Refusal(error)))
    }
  }
}

/// The answer to the `export` query, which ``Archive`` writes from the records' own declarations.
struct ExportedState: Coded {
  static var schema: JSON {
    let properties = SchemaQuestion.stateSchema["properties"].with(Archive.versionKey, Int.schema)
    return ["type": "object", "properties": properties, "required": [Archive.versionKey].json]
  }

  let json: JSON
}

extension TransferFeature {
  static let events = [
    EventDefinition(.import, when: "an import has added or changed records")
  ]
}
