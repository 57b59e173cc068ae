import Core

/// A revision's edits as the log holds them: a JSON array of `[kind, key, before, after]`.
struct StoredEdits {
  /// The elements so far, without the brackets around them.
  private var elements: [UInt8] = []

  var text: [UInt8] { [.ascii("[")] + elements + [.ascii("]")] }

  /// `afterText` is the record's JSON text, which has been made already for its own row.
  mutating func append(_ edit: Edit, afterText: [UInt8]?) {
    if !elements.isEmpty { elements.append(.ascii(",")) }
    elements.append(.ascii("["))
    for part in [edit.type.kind.json, edit.key.json, edit.before?.json ?? .null] {
      part.write(to: &elements)
      elements.append(.ascii(","))
    }
    elements += afterText ?? JSON.null.bytes
    elements.append(.ascii("]"))
  }

  static func read(_ json: JSON) throws -> [Edit] {
    guard let elements = json.array else { throw json.isNot("a list of edits") }
    return try elements.map(edit(from:))
  }

  private static func edit(from json: JSON) throws -> Edit {
    guard let parts = json.array, parts.count == 4, let kind = parts[0].string,
      let key = parts[1].string
    else { throw json.isNot("an edit") }
    let type = try Catalog.type(of: kind)

    func row(_ record: JSON) throws -> (any Row)? {
      record.isNull ? nil : try type.row(key: key, json: record)
    }
    return Edit(type: type, key: key, before: try row(parts[2]), after: try row(parts[3]))
  }
}
