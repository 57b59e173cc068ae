import Core

/// A revision's edits as the log holds them: a JSON array of `[kind, key, before, after]`.
struct StoredEdits {
  /// It is a whole array after each `append`, so that a large one need not be copied to close it.
  private(set) var text: [UInt8] = .writing { output in output.append(text: "[]") }

  /// Returns where in `text` the record is as the edit left it, or `nil` if the edit removed it.
  mutating func append(_ edit: Edit) -> Range<Int>? {
    text.removeLast()
    let isFirst = text.count == 1
    text.append(text: isFirst ? "[" : ",[")
    let address = edit.address
    for name in [address.kind, address.key] {
      name.json.write(to: &text)
      text.append(.ascii(","))
    }
    _ = append(edit.before)
    text.append(.ascii(","))
    let after = append(edit.after)
    text.append(text: "]]")
    return after
  }

  private mutating func append(_ row: (any Row)?) -> Range<Int>? {
    guard let row else {
      JSON.null.write(to: &text)
      return nil
    }
    let start = text.count
    row.write(to: &text)
    return start..<text.count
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
      record.isNull ? nil : try Catalog.vigil.row(at: address, json: record)
    }
    let before = try row(parts[2])
    let after = try row(parts[3])
    guard let either = before ?? after else { throw json.isNot("an edit") }
    return Edit(type: either.type, key: either.key, before: before, after: after)
  }
}
