/// Turns the records of one kind into fields and back, by the kind's ``SyncFields``.
struct SyncShape: Sendable {
  static let history = SyncShape(Fast.self)
  static let todos = SyncShape(Item.self)
  static let tags = SyncShape(Tag.self)
  static let unknown = SyncShape(RawRecord.self)
  /// Only the fast's lasting goal, and the stopwatch while it runs. Other runs are in `history`.
  static let timers = SyncShape(GoalTimer.self)

  /// Those whose records travel as they are, which a later release's do too.
  static let ofRecords = Catalog.vigil.types.filter {
    $0.nature.syncFields != nil || $0 == RawRecord.self
  }.map(SyncShape.init)

  private static let derivedFields: [String] =
    ["number", "altered", "created", "next", "series"].map(SyncField.member) + [SyncField.onTimer]

  /// A field before and after an edit. It is `null` while it is empty.
  struct ChangedField {
    let name: String
    let old: JSON
    let new: JSON
  }

  let type: any Record.Type
  private let declared: SyncFields

  private init(_ type: any Record.Type) {
    self.type = type
    declared = type.nature.syncFields ?? SyncFields(texts: [])
  }

  var texts: [String] { declared.texts }
  var groups: [String: [String]] { declared.groups }
  var lists: [String] { declared.lists }

  /// The shape for a key in the ledger, unless its kind is a later release's.
  static func of(key: String) -> SyncShape? {
    let kind = key.halves(at: "/")?.before
    return kind == GoalTimer.kind ? timers : ofRecords.first { $0.type.kind == kind }
  }

  /// The shape for a kind whose records travel as they are.
  static func of(_ type: any Record.Type) -> SyncShape? {
    ofRecords.first { $0.type == type }
  }

  /// A record's key in the ledger. A tag's name is text, which a tombstone's key must not hold.
  func ledgerKey(for key: String) -> String {
    Address(kind: type.kind, key: type == Tag.self ? key.digest : key).text
  }

  func isText(_ field: String) -> Bool {
    let member = SyncField.memberName(in: field) ?? SyncField.listAndElement(in: field)?.list
    return member.map(texts.contains) ?? false
  }

  func isKeptWhenDeleted(_ field: String) -> Bool {
    if groups[field] != nil || field == SyncField.number { return true }
    let member = SyncField.memberName(in: field) ?? SyncField.listAndElement(in: field)?.list
    return declared.keptWhenDeleted.contains(member ?? field)
  }

  /// Whether a field shows in the record. Any other is a later release's, and is left alone.
  func shows(_ field: String) -> Bool {
    if SyncField.memberName(in: field) != nil || groups[field] != nil { return true }
    if field == SyncField.whole || field == SyncField.onTimer { return true }
    return lists.contains(SyncField.listAndElement(in: field)?.list ?? field)
  }

  /// Whether the user chooses a field's value. The rest only follows from those that are chosen.
  func isChosen(_ field: String) -> Bool {
    let isListOrder = lists.contains(field)
    return shows(field) && !Self.derivedFields.contains(field) && !isListOrder
  }

  // MARK: From a record to fields

  /// A record's fields, without those that are empty.
  func fields(of json: JSON) -> JSONObject {
    guard type != RawRecord.self else { return JSONObject([(SyncField.whole, json)]) }
    var fields = JSONObject()
    for (member, value) in json.object ?? JSONObject() where member != "id" && !value.isNull {
      if lists.contains(member) {
        addElements(of: value, as: member, to: &fields)
      } else if let group = groups.first(where: { $0.value.contains(member) })?.key {
        if value != false { fields[group] = (fields[group] ?? [:]).with(member, value) }
      } else {
        fields[SyncField.member(member)] = value
      }
    }
    return fields
  }

  /// The fields that differ between two versions of a record, given the members that do.
  func fields(in changed: [String], changedFrom before: any Row, to after: any Row)
    -> [ChangedField]
  {
    var members = changed
    for group in groups.values where changed.contains(where: group.contains) {
      members += group.filter { member in !changed.contains(member) }
    }
    let old = fields(of: before.json(ofMembers: members))
    let new = fields(of: after.json(ofMembers: members))
    let names = new.keys + old.keys.filter { name in new[name] == nil }
    return names.compactMap { name in
      let field = ChangedField(name: name, old: old[name] ?? .null, new: new[name] ?? .null)
      return field.old == field.new ? nil : field
    }
  }

  private func addElements(of list: JSON, as name: String, to fields: inout JSONObject) {
    var order: [String] = []
    var repeats: [String: Int] = [:]
    for element in list.array ?? [] {
      let digest = element.description.digest
      let earlier = repeats[digest, default: 0]
      repeats[digest] = earlier + 1
      let id = earlier == 0 ? digest : "\(digest).\(earlier)"
      fields[SyncField.element(id, of: name)] = element
      order.append(id)
    }
    if order.count > 1 { fields[name] = order.json }
  }

  // MARK: From fields to a record

  /// The record that the standing write of each field makes, or a refusal if it would be invalid.
  func row(at ledgerKey: String, from writes: [SyncedRecord.Write]) throws -> any Row {
    let key = ledgerKey.halves(at: "/")?.after ?? ""
    if type == RawRecord.self {
      let address = RawRecord.address(of: key)
      guard Catalog.vigil.type(of: address.kind) == nil,
        !Catalog.vigil.isUnknownBookkeeping(address.kind)
      else { throw Refusal.invalid("\(address.kind.quoted) is no unknown kind.") }
      let whole = writes.first { $0.field == SyncField.whole }
      return try RawRecord(at: address, json: whole?.value ?? .null).row
    }
    let json = members(from: writes)
    if type == Tag.self { return try type.row(key: String(json: json["name"]), json: json) }
    return try type.row(key: key, json: json.with("id", key.json))
  }

  /// The record that these fields make, or a refusal if it would be invalid.
  func row(at ledgerKey: String, fields: JSONObject) throws -> any Row {
    let writes = fields.enumerated().map { position, field in
      let stamp = WriteStamp(time: position, writer: WriteStamp.anyone)
      return SyncedRecord.Write(field: field.key, stamp: stamp, value: field.value)
    }
    return try row(at: ledgerKey, from: writes)
  }

  func members(from writes: [SyncedRecord.Write]) -> JSON {
    var members = JSONObject()
    for write in writes where !write.value.isNull {
      if let member = SyncField.memberName(in: write.field) {
        members[member] = write.value
      }
      for member in groups[write.field] ?? [] where !write.value[member].isNull {
        members[member] = write.value[member]
      }
    }
    for list in lists {
      // A release that did not know the list wrote it as one member. The next edit splits that.
      let whole = members[list]?.array ?? []
      let added = elements(of: list, from: writes).filter { element in !whole.contains(element) }
      members[list] = .array(whole + added)
    }
    return .object(members)
  }

  /// In the order that was written last. Elements that it does not name follow, the oldest first.
  private func elements(of list: String, from writes: [SyncedRecord.Write]) -> [JSON] {
    let order = writes.first { $0.field == list }?.value.array ?? []
    let fieldsInOrder = order.map { SyncField.element($0.string ?? "", of: list) }
    let positions = Dictionary(zip(fieldsInOrder, 0...), uniquingKeysWith: min)

    let elements = writes.filter { SyncField.listAndElement(in: $0.field)?.list == list }
    let sorted = elements.sorted { first, second in
      let firstPosition = positions[first.field] ?? .max
      let secondPosition = positions[second.field] ?? .max
      return (firstPosition, first.stamp) < (secondPosition, second.stamp)
    }
    return sorted.map(\.value)
  }
}
