/// What one file, or one device's cloud copy, holds.
package struct ArchiveContents: Sendable {
  package let rows: [any Row]
  /// Changes that do not show in their records, by the text of each record's ``Address``.
  package var quietChanges: [String: Instant] = [:]

  package init(rows: [any Row], quietChanges: [String: Instant] = [:]) {
    self.rows = rows
    self.quietChanges = quietChanges
  }
}

/// The records of one file, or of one device's cloud copy, ready to be merged.
package struct MergeSource {
  private var rowsByType: [ObjectIdentifier: [any Row]] = [:]
  /// What had to be made up for each record that lacked a field.
  private var guesses: [RecordID: [Completion.Guess]] = [:]
  /// By their records' ids.
  private(set) var zonelessRows: [String: ZonelessRow] = [:]
  private let quietChanges: [String: Instant]

  /// Completes the records that lack a field, by the time and the zone in `stamp`.
  package init(_ archive: ArchiveContents, at stamp: Stamp, in catalog: Catalog) throws {
    quietChanges = archive.quietChanges
    for var row in archive.rows {
      if let raw = row.record(as: RawRecord.self), let type = catalog.type(of: raw.address.kind) {
        let completion = Completion(of: raw.json, as: type, at: stamp)
        row = try type.row(key: raw.address.key, json: completion.json)
        guesses[RecordID(row)] = completion.guesses
      }
      if var members = row.unknownFields, let note = members[ZonelessRow.member] {
        zonelessRows[row.key] = try Refusal.naming(ZonelessRow.member) { try .init(json: note) }
        members[ZonelessRow.member] = nil
        row = row.carrying(members.count == 0 ? nil : members)
      }
      rowsByType[ObjectIdentifier(row.type), default: []].append(row)
    }
  }

  package func rows(of type: any Record.Type) -> [any Row] {
    rowsByType[ObjectIdentifier(type)] ?? []
  }

  package func records<Kind: Record>(_ type: Kind.Type) -> [Kind] {
    rows(of: type).compactMap { $0.record() }
  }

  /// A row's version, changed as late as this source knows it to be.
  package func version(of row: any Row) -> RecordVersion {
    var version = row.version
    let quiet = quietChanges[row.address.text]
    version.changed = [version.changed, quiet].compactMap(\.self).max()
    return version
  }

  package func guesses(about row: any Row) -> [Completion.Guess] {
    guesses.isEmpty ? [] : guesses[RecordID(row)] ?? []
  }
}
