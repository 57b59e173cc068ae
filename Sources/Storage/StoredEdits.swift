import Core

/// A revision's edits as the log holds them: a JSON array of `[kind, key, before, after]`.
///
/// A change to a numbered record has the names of the members that differ as a fifth element, and
/// only those in `before`. So a long text is not written again for a new tag.
struct StoredEdits {
  /// It is a whole array after each `append`, so that a large one need not be copied to close it.
  private(set) var text: [UInt8] = .writing { output in output.append(text: "[]") }
  /// What the edits add to the user's records.
  private(set) var growth = StoreSize()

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
    defer { text.append(text: "]]") }
    if let difference = edit.difference { return append(difference, leaving: edit.after) }
    let before = append(edit.before)
    text.append(.ascii(","))
    let after = append(edit.after)
    if edit.type.nature.isUsers {
      growth.add(after?.count)
      growth.subtract(before?.count)
    }
    return after
  }

  private mutating func append(_ difference: Difference, leaving after: (any Row)?) -> Range<Int>? {
    growth.bytes += difference.after.count - difference.before.count
    text += difference.before
    text.append(.ascii(","))
    let range = append(after)
    text.append(.ascii(","))
    difference.names.write(to: &text)
    return range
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
    var edits: [Edit] = []
    var isWhole = true
    do {
      try JSON.forEachElement(in: text) { element in
        if let edit = try? edit(from: element) { edits.append(edit) } else { isWhole = false }
      }
    } catch {
      return ([], false)
    }
    return (edits, isWhole)
  }

  private static func edit(from json: JSON) throws -> Edit {
    guard let parts = json.array, (4...5).contains(parts.count), let kind = parts[0].string,
      let key = parts[1].string
    else { throw json.isNot("an edit") }
    let address = Address(kind: kind, key: key)

    func row(_ record: JSON) throws -> (any Row)? {
      record.isNull ? nil : try Catalog.vigil.row(at: address, json: record)
    }
    var old = parts[2]
    if parts.count == 5 {
      old = parts[3]
      for name in try [String](json: parts[4]) {
        old = old.with(name, parts[2].object?[name])
      }
    }
    let before = try row(old)
    let after = try row(parts[3])
    guard let either = before ?? after else { throw json.isNot("an edit") }
    return Edit(type: either.type, key: either.key, before: before, after: after)
  }
}
