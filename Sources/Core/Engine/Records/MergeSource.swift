/// The records of one file, or of one device's cloud copy, ready to be merged.
struct MergeSource {
  private var rowsByType: [ObjectIdentifier: [any Row]] = [:]
  /// What had to be made up for each record that lacked a field.
  private var guesses: [RecordID: [Completion.Guess]] = [:]

  /// Completes the records that lack a field, by the time and the zone in `stamp`.
  init(_ rows: [any Row], at stamp: Stamp) throws {
    for var row in rows {
      if let raw = row.record(as: RawRecord.self), let type = Catalog.type(of: raw.address.kind) {
        let completion = try Completion(of: raw.json, as: type, at: stamp)
        row = try type.row(key: raw.address.key, json: completion.json)
        guesses[RecordID(row)] = completion.guesses
      }
      rowsByType[ObjectIdentifier(row.type), default: []].append(row)
    }
  }

  func rows(of type: any Record.Type) -> [any Row] {
    rowsByType[ObjectIdentifier(type)] ?? []
  }

  func records<Kind: Record>(_ type: Kind.Type) -> [Kind] {
    rows(of: type).compactMap { $0.record() }
  }

  func guesses(about row: any Row) -> [Completion.Guess] {
    guesses.isEmpty ? [] : guesses[RecordID(row)] ?? []
  }
}
