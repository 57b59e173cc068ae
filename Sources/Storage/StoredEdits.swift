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
    let address = edit.address
    for part in [address.kind.json, address.key.json, edit.before?.json ?? .null] {
      part.write(to: &elements)
      elements.append(.ascii(","))
    }
    elements += afterText ?? JSON.null.bytes
    elements.append(.ascii("]"))
  }

  /// The edits that can be read, and whether that is all of them.
  ///
  /// A fault here spoils only the past, so it does not count as damage to the database.
  static func read(_ text: [UInt8]) -> (edits: [Edit], isWhole: Bool) {
    guard let elements = try? JSON(parsing: text[...]).array else { return ([], false) }
    let edits = elements.compactMap { try? edit(from: $0) }
    return (edits, edits.count == elements.count)
  }

  private static func edit(from json: JSON) throws -> Edit {
    guard let parts = json.array, parts.count == 4, let kind = parts[0].string,
      let key = parts[1].string
    else { throw json.isNot("an edit") }
    let address = Address(kind: kind, key: key)

    func row(_ record: JSON) throws -> (any Row)? {
      record.isNull ? nil : try Catalog.row(at: address, json: record)
    }
    let before = try row(parts[2])
    let after = try row(parts[3])
    guard let either = before ?? after else { throw json.isNot("an edit") }
    return Edit(type: either.type, key: either.key, before: before, after: after)
  }
}
