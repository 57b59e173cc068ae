// The form of a record in sync files and in the database. `docs/reference/sync-format.md` describes it.
//
//     {"key":"todos/…","writes":[{"stamp":"…",".text":"Buy milk"}],"replaced":[[".text","…"]]}
extension SyncedRecord {
  private static let stampMember: String = "stamp"

  /// An object with these members, and then its own.
  func json(after first: JSONObject) -> JSON {
    var members = first
    if !writes.isEmpty { members["writes"] = .array(writeGroups.map(JSON.object)) }
    if !replacements.isEmpty {
      members["replaced"] = .array(replacements.map { [$0.field.json, $0.stamp.json] })
    }
    return .object(members)
  }

  init(json: JSON) throws {
    var writes: [Write] = []
    for group in try [JSON]?(json: json["writes"]) ?? [] {
      let stamp = try WriteStamp(json: group[Self.stampMember])
      for (field, value) in group.object ?? JSONObject() where field != Self.stampMember {
        writes.append(Write(field: field, stamp: stamp, value: value))
      }
    }
    let replacements = try ([[JSON]]?(json: json["replaced"]) ?? []).map { pair in
      guard pair.count == 2, let field = pair[0].string else {
        throw JSON.array(pair).isNot("a field and a stamp")
      }
      return Replacement(field: field, stamp: try WriteStamp(json: pair[1]))
    }
    self.init(writes: writes, replacements: replacements)
  }

  /// The writes, with those that share a stamp in one object.
  private var writeGroups: [JSONObject] {
    var groups: [JSONObject] = []
    var previous: WriteStamp?
    for write in writes.sorted(by: { first, second in first.stamp < second.stamp }) {
      if write.stamp != previous || groups.last?[write.field] != nil {
        groups.append(JSONObject([(Self.stampMember, write.stamp.json)]))
      }
      groups[groups.count - 1][write.field] = write.value
      previous = write.stamp
    }
    return groups
  }
}
