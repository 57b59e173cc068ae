/// Rows by their keys, as a JSON object.
package struct Keyed<Row: Coded>: Coded {
  package static var schema: JSON { ["type": "object", "additionalProperties": Row.schema] }

  package var rows: [(key: String, row: Row)]

  package init(_ rows: [(key: String, row: Row)] = []) {
    self.rows = rows
  }

  package var json: JSON { .object(JSONObject(rows.map { key, row in (key, row.json) })) }

  package init(json: JSON) throws {
    guard let members = json.object else { throw json.isNot("an object") }
    rows = try members.map { key, row in (key, try Row(json: row)) }
  }
}

extension Sequence where Element: Coded {
  /// The first ones that fit into so many bytes of JSON. One that is too large is passed over.
  func fitting(into bytes: Int) -> [Element] {
    var room = bytes
    return filter { element in
      let size = element.bytes.count
      guard size <= room else { return false }
      room -= size
      return true
    }
  }
}
