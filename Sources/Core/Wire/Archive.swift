/// Records in the shape of the state, as an export and the parts of an import hold them.
package enum Archive {
  package static let version: Int = 1

  /// The member that marks an export, and holds its version.
  private static let versionKey: String = "vigil"

  /// Whether this JSON says that it is an export.
  package static func isExport(_ json: JSON) -> Bool {
    json[versionKey].int != nil
  }

  /// The lossless export, from the JSON text of a whole state.
  package static func export(state: [UInt8]) -> [UInt8] {
    var export = OpenObject([:])
    export.append(versionKey, version.json)
    export.append(membersOf: state)
    return export.line()
  }

  /// The rows of a whole export.
  package static func rows(export: JSON) throws -> [any Row] {
    if let written = export[versionKey].int, written > version {
      throw Refusal.invalid(
        "This export is from a newer Vigil (format \(written)). Upgrade to import it.")
    }
    return try rows(export)
  }

  /// The rows of an object that has any of the state's parts.
  package static func rows(_ archive: JSON) throws -> [any Row] {
    guard let parts = archive.object else {
      throw archive.isNot("an object in the shape of the state")
    }
    let kinds = Catalog.visibleTypes.map { $0.kind }
    for key in parts.keys where key != versionKey && !kinds.contains(key) {
      throw Refusal.invalid("The state has no part \(key.quoted).\(kinds.suggestion(for: key))")
    }
    return try Catalog.visibleTypes.flatMap { type -> [any Row] in
      guard let part = parts[type.kind] else { return [] }
      return try rows(of: type, in: part)
    }
  }

  /// Splits rows into archives of about `size` bytes, so that each fits a request line.
  ///
  /// `body` gets each archive, and how many rows have been handed over with it.
  package static func parts(
    _ rows: [any Row], size: Int, each body: (JSON, _ done: Int) throws -> Void
  ) rethrows {
    var recordsByKind: [String: JSONObject] = [:]
    var bytes = 0
    for (index, row) in rows.enumerated() {
      let json = row.json
      recordsByKind[row.type.kind, default: JSONObject()][row.key] = json
      bytes += json.bytes.count

      let done = index + 1
      guard bytes >= size || done == rows.count else { continue }
      try body(archive(of: recordsByKind), done)
      recordsByKind = [:]
      bytes = 0
    }
  }

  private static func rows(of type: any Record.Type, in part: JSON) throws -> [any Row] {
    if type.layout == .single {
      let row = try Refusal.naming(type.kind) { try type.row(key: Layout.singleKey, json: part) }
      return [row]
    }
    guard let records = part.object else { throw part.isNot("\(type.kind) as an object") }
    return try records.map { key, json in
      try Refusal.naming("\(type.kind) \(key.quoted)") { try type.row(key: key, json: json) }
    }
  }

  private static func archive(of recordsByKind: [String: JSONObject]) -> JSON {
    var parts = JSONObject()
    for type in Catalog.visibleTypes {
      guard let records = recordsByKind[type.kind] else { continue }
      parts[type.kind] = type.layout == .single ? records[Layout.singleKey] : .object(records)
    }
    return .object(parts)
  }
}
