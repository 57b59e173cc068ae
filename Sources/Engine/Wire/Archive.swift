/// Records in the shape of the state, as an export and the parts of an import hold them.
///
/// Parts and fields that this release does not know are carried along. So a new kind or field needs
/// no new version, which is only for a change that earlier releases would misread.
package enum Archive {
  package static let version: Int = 1

  /// The member that marks an export, and holds its version.
  package static let versionKey: String = "vigil"

  /// Whether this JSON says that it is an export.
  package static func isExport(_ json: JSON) -> Bool {
    json[versionKey].int != nil
  }

  /// The JSON text of the lossless export.
  ///
  /// `notes` are further parts, each named like a bookkeeping kind, which an import passes over.
  package static func export(_ state: State, notes: JSONObject = JSONObject()) -> [UInt8] {
    var export = OpenObject([:])
    export.append(versionKey, version.json)
    export.append(membersOf: state.bytes(of: state.presentTypes.filter { $0.nature.isExported }))
    for (kind, rows) in byKind(Array(state.table(RawRecord.self).rows)) {
      var rows = rows[...]
      export.append(kind, text: takePart(from: &rows, size: .max))
    }
    for (name, note) in notes {
      export.append(name, note)
    }
    return export.closed()
  }

  /// The rows of a whole export.
  package static func rows(export: JSON, in catalog: Catalog) throws -> [any Row] {
    if let written = export[versionKey].int, written > version {
      throw Refusal.invalid(
        "This export is from a newer Vigil (format \(written)). Upgrade to import it.")
    }
    return try rows(export, in: catalog)
  }

  /// The rows of an object that has any of the state's parts.
  package static func rows(_ archive: JSON, in catalog: Catalog) throws -> [any Row] {
    guard let parts = archive.object else {
      throw archive.isNot("an object in the shape of the state")
    }
    var rows: [any Row] = []
    for (kind, part) in parts where kind != versionKey {
      let isNote = isExport(archive) && kind.hasPrefix(Catalog.localPrefix)
      if isNote { continue }
      if let type = catalog.visibleType(of: kind) {
        rows += try self.rows(of: type, in: part)
      } else {
        try checkUnknown(kind, isInExport: isExport(archive), catalog)
        rows += try self.rows(ofUnknownKind: kind, in: part)
      }
    }
    return rows
  }

  /// Splits rows into archives of about `size` bytes, so that each fits a request line.
  ///
  /// `body` gets each archive's JSON text, and how many rows have been handed over with it.
  package static func parts(
    _ rows: [any Row], size: Int, each body: ([UInt8], _ done: Int) throws -> Void
  ) rethrows {
    var done = 0
    for (kind, rows) in byKind(rows) {
      var rest = rows[...]
      while !rest.isEmpty {
        let countBefore = rest.count
        var archive = OpenObject([:])
        archive.append(versionKey, version.json)
        archive.append(kind, text: takePart(from: &rest, size: size))
        done += countBefore - rest.count
        try body(archive.closed(), done)
      }
    }
  }

  // MARK: Reading

  private static func rows(of type: any Record.Type, in part: JSON) throws -> [any Row] {
    if type.layout == .single {
      return [
        try Refusal.naming(type.kind) { try row(of: type, key: Layout.singleKey, json: part) }
      ]
    }
    guard let records = part.object else { throw part.isNot("\(type.kind) as an object") }
    return try records.map { key, json in
      try Refusal.naming("\(type.kind) \(key.quoted)") { try row(of: type, key: key, json: json) }
    }
  }

  /// A record that lacks a field stays raw until it is merged, since only then is the time known.
  /// It is completed here on trial, so that any other fault in it is found now.
  private static func row(of type: any Record.Type, key: String, json: JSON) throws -> any Row {
    let trial = Completion(of: json, as: type, at: Stamp(now: Instant(seconds: 0)))
    let row = try type.row(key: key, json: trial.json)
    guard trial.wasNeeded else { return row }
    return try RawRecord(at: Address(kind: type.kind, key: key), json: json).row
  }

  /// Refuses the daemon's own notes, and what a script more likely misspelt than meant.
  private static func checkUnknown(_ kind: String, isInExport: Bool, _ catalog: Catalog) throws {
    let kinds = catalog.visibleTypes.map { $0.kind }
    let isBookkeeping = catalog.type(of: kind) != nil || catalog.isUnknownBookkeeping(kind)
    let isMisspelt = !isInExport && kinds.hasNearMiss(of: kind)
    guard isBookkeeping || isMisspelt else { return }
    throw Refusal.invalid("The state has no part \(kind.quoted).\(kinds.suggestion(for: kind))")
  }

  /// An object of objects is taken for a collection, and anything else for a single record.
  private static func rows(ofUnknownKind kind: String, in part: JSON) throws -> [any Row] {
    guard !part.isNull else { return [] }
    var records = JSONObject([(Layout.singleKey, part)])
    if let members = part.object, members.allSatisfy({ $0.value.object != nil }) {
      records = members
    }
    return try records.map { key, json in
      try RawRecord(at: Address(kind: kind, key: key), json: json).row
    }
  }

  // MARK: Writing

  /// The rows of each kind, in the order of the kinds' names.
  private static func byKind(_ rows: [any Row]) -> [(kind: String, rows: [any Row])] {
    let groups = Dictionary(grouping: rows) { row in ExactText(row.address.kind) }
    let kinds = groups.map { kind, rows in (kind: kind.text, rows: rows) }
    return kinds.sorted { first, second in first.kind < second.kind }
  }

  /// Takes rows of one kind until they fill `size` bytes, and gives them as that part of a state.
  private static func takePart(from rows: inout ArraySlice<any Row>, size: Int) -> [UInt8] {
    if rows.count == 1, rows.first?.address.key == Layout.singleKey {
      return rows.removeFirst().bytes
    }
    var part = OpenObject([:])
    while part.bytes.count < size, let row = rows.popFirst() {
      part.append(row.address.key, text: row.bytes)
    }
    return part.closed()
  }
}
