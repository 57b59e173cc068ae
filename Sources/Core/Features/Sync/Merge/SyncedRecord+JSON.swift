// The form of a record in sync files and in the database. `docs/sync-format.md` describes it.
//
//     {"key":"todos/…","writes":[{"stamp":"…",".text":"Buy milk"}],"replaced":[[".text","…"]]}
extension SyncedRecord {
  private static let stampMember: String = "stamp"

  func json(key: String) -> JSON {
    var members = JSONObject([("key", key.json)])
    if !writes.isEmpty { members["writes"] = .array(writeGroups.map(JSON.object)) }
    let replaced = replacements.sorted { first, second in
      (first.field, first.stamp) < (second.field, second.stamp)
    }
    if !replaced.isEmpty {
      members["replaced"] = .array(replaced.map { [$0.field.json, $0.stamp.json] })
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
    var positions: [WriteStamp: Int] = [:]
    for write in writes {
      if let position = positions[write.stamp], groups[position][write.field] == nil {
        groups[position][write.field] = write.value
      } else {
        positions[write.stamp] = groups.count
        groups.append(
          JSONObject([(Self.stampMember, write.stamp.json), (write.field, write.value)]))
      }
    }
    return groups
  }
}
