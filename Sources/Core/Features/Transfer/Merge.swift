/// What an import did.
package struct MergeReport: Sendable {
  var added: Int = 0
  var duplicates: Int = 0
  var overlaps: [String] = []
  var remarks: [String] = []

  var json: JSON {
    [
      "added": added.json, "duplicates": duplicates.json, "overlaps": overlaps.count.json,
      "overlapping": Array(overlaps.prefix(100)).json, "remarks": Array(remarks.prefix(100)).json,
    ]
  }
}

/// Records in the shape of the state, as an export and the parts of an import hold them.
package enum Archive {
  package static let version: Int = 1

  package static func rows(_ archive: JSON) throws -> [any Row] {
    let parts = try archive.object ?! archive.isNot("an object in the shape of the state")
    let kinds = Catalog.visibleTypes.map { $0.kind }
    if let unknown = parts.keys.first(where: { $0 != "vigil" && !kinds.contains($0) }) {
      throw Refusal.invalid(
        "The state has no part \(unknown.quoted).\(kinds.suggestion(for: unknown))")
    }
    return try Catalog.visibleTypes.flatMap { type -> [any Row] in
      guard let part = parts[type.kind] else { return [] }
      if type.layout == .single {
        return [try Refusal.naming(type.kind) { try type.row(key: "", json: part) }]
      }
      return try (part.object ?! part.isNot("\(type.kind) as an object")).map { key, json in
        try Refusal.naming("\(type.kind) \(key.quoted)") { try type.row(key: key, json: json) }
      }
    }
  }

  /// The rows of a whole export.
  package static func rows(export: JSON) throws -> [any Row] {
    guard export["vigil"].int ?? version <= version else {
      throw Refusal.invalid(
        "This export is from a newer Vigil (format \(export["vigil"])). Upgrade to import it.")
    }
    return try rows(export)
  }

  /// The lossless export, from the JSON text of a whole state.
  package static func export(state: [UInt8]) -> [UInt8] {
    Array("{\"vigil\":\(version),".utf8) + state.dropFirst() + [.newline]
  }

  /// Splits rows into archives of about `size` bytes, each of which fits a request line.
  package static func parts(
    _ rows: [any Row], size: Int, each body: (JSON, _ done: Int) throws -> Void
  ) rethrows {
    var (part, bytes) = ([String: JSONObject](), 0)
    for (index, row) in rows.enumerated() {
      let json = row.json
      part[row.type.kind, default: JSONObject()][row.key] = json
      bytes += json.bytes.count
      guard bytes >= size || index == rows.count - 1 else { continue }
      let members = Catalog.visibleTypes.compactMap { type in
        part[type.kind].map { (type.kind, type.layout == .single ? $0[""] ?? .null : .object($0)) }
      }
      try body(.object(JSONObject(members)), index + 1)
      (part, bytes) = ([:], 0)
    }
  }
}

extension State {
  /// Adds what is new and changes nothing that is there. Timers come last, as they refer to the history.
  mutating func merge(_ rows: [any Row]) throws -> MergeReport {
    var report = MergeReport()
    let kinds = Dictionary(grouping: rows) { $0.type.kind }
    for type in Catalog.visibleTypes.reversed() {
      if let rows = kinds[type.kind] { try type.merge(rows: rows, into: &self, report: &report) }
    }
    return report
  }

  /// A record is a duplicate if its id is there, or if one like it is there that no other has been matched with.
  mutating func mergeNumbered<Kind: Numbered>(
    _ incoming: [Kind], report: inout MergeReport, added: (inout State, Kind) throws -> Void
  ) throws {
    let (ids, existing) = (Set(incoming.map(\.id)), records(Kind.self))
    var unmatched = Dictionary(
      existing.filter { !ids.contains($0.id) }.map { (ExactText($0.fingerprint), 1) },
      uniquingKeysWith: +)

    for record in incoming.sorted(by: { $0.number < $1.number }) {
      if records(Kind.self)[record.id] != nil {
        report.duplicates += 1
      } else if !unmatched.isEmpty, unmatched[ExactText(record.fingerprint), default: 0] > 0 {
        unmatched[ExactText(record.fingerprint), default: 0] -= 1
        report.duplicates += 1
      } else {
        let stored = try insert(record)
        report.added += 1
        try added(&self, stored)
      }
    }
  }
}

extension Domain {
  private static let records: Parameter<JSON> = Parameter(
    "records", .json, "Records in the shape of the state.", schema: ["type": "object"]
  ) { $0 }
  private static let more: Parameter<Bool> = Parameter(
    "more", .flag, "Stages these records; a later import on this connection commits them all.")
  private static let dryRun: Parameter<Bool> = Parameter(
    "dryRun", .flag, "Reports what would happen, and changes nothing.")

  static let transfer: Domain = Domain(actions: [
    Definition(
      "import",
      "Adds records as one change, keeping their ids and overlaps. \"ctl import\" sends it.",
      [records, more, dryRun]
    ) { state, arguments in
      guard try arguments[more] != true else {
        throw Refusal.invalid("An import can be staged only by itself, on a connection.")
      }
      let rows = try arguments.rows + Archive.rows(arguments[records] ?? [:])
      if try arguments[dryRun] == true {
        var trial = state
        return try trial.merge(rows).json
      }
      state.raise("import")
      return try state.merge(rows).json
    } sentence: { reply, _ in
      "\(reply["result"]["added"]) added, \(reply["result"]["duplicates"]) already there."
    }
  ])
}
