/// Names fields that were changed here, and are not yet known to be in the target.
///
/// It holds no values. A round sends what the ledger then has in those fields, so a text that was
/// removed meanwhile never leaves the machine.
struct UnsentChanges: BookkeepingRecord {
  /// Entries in which the same fields were changed.
  struct Group: Fielded {
    static let blank = Group(keys: [])
    static let fields: [Field<Group>] = [
      Field("fields", \.fields, sparse: true), Field("keys", \.keys, required: true),
    ]

    /// `nil` stands for all.
    var fields: [String]?
    var keys: [String]
  }

  /// Sorts changed entries into groups.
  struct Collector {
    typealias Position = Int

    private(set) var groups: [Group] = []
    private var positions: [[ExactText]?: Position] = [:]

    mutating func add(_ key: String, fields: [String]?) {
      add(key, to: position(ofFields: fields))
    }

    mutating func add(_ key: String, to position: Position) {
      groups[position].keys.append(key)
    }

    /// The group for these fields, which is begun if there is none.
    mutating func position(ofFields fields: [String]?) -> Position {
      let names = fields?.map(ExactText.init)
      if let position = positions[names] { return position }
      positions[names] = groups.count
      groups.append(Group(fields: fields, keys: []))
      return groups.count - 1
    }
  }

  /// SQLite reads the whole of a long row each time that it passes it on the way to another.
  static let keyLimit = 100

  static let kind = Catalog.localPrefix + "unsent"
  static var schema: JSON { JSON.schema }

  /// Its place in the queue. No other change ever has it, so a round can name what it has sent.
  let key: String
  var groups: [Group]
}

extension UnsentChanges {
  var json: JSON { ["key": key.json, "groups": groups.json] }

  init(json: JSON) throws {
    key = try String(json: json["key"])
    // A database of format 2 has one for each entry, under the entry's key.
    groups = try [Group]?(json: json["groups"]) ?? [Group(keys: [key])]
  }

  func checkThatItDecodes() throws {
    try groups.checkThatItDecodes()
  }
}

extension LedgerEntry {
  fileprivate func part(in fields: [String]?) -> SyncedRecord {
    fields.map(record.part) ?? record
  }
}

extension State {
  var unsentChanges: Records<UnsentChanges> { records(UnsentChanges.self) }

  /// The keys of the entries that have unsent changes.
  var unsentKeys: Set<ExactText> {
    Set(unsentChanges.lazy.flatMap(\.groups).flatMap(\.keys).map(ExactText.init))
  }

  /// What the ledger has in the fields that are queued, and `onTarget` lacks.
  func unsentLines(besides onTarget: Replica) -> RecordLines {
    var lines = RecordLines()
    for (key, fields) in unsentFields {
      guard let entry = ledger[key] else { continue }
      lines.append(entry.part(in: fields), at: key, besides: onTarget)
    }
    return lines
  }

  /// Each entry that is queued, with its fields of all changes together. `nil` stands for all.
  private var unsentFields: [(key: String, fields: [String]?)] {
    var entries: [(key: String, fields: [String]?)] = []
    var positions: [ExactText: Int] = [:]
    for group in unsentChanges.lazy.flatMap(\.groups) {
      for key in group.keys {
        guard let position = positions[ExactText(key)] else {
          positions[ExactText(key)] = entries.count
          entries.append((key, group.fields))
          continue
        }
        guard let later = group.fields else {
          entries[position].fields = nil
          continue
        }
        entries[position].fields?.append(contentsOf: later)
      }
    }
    return entries
  }
}

extension Transaction {
  /// A machine that has left queues nothing, since joining again uploads all that the target lacks.
  mutating func queue(_ groups: [UnsentChanges.Group]) {
    guard !groups.isEmpty else { return }
    let hasLink = state.syncLinks.contains { link in link.stage == .active || link.stage == .trial }
    guard hasLink else { return }
    for group in groups {
      for start in stride(from: 0, to: group.keys.count, by: UnsentChanges.keyLimit) {
        let keys = Array(group.keys[start...].prefix(UnsentChanges.keyLimit))
        let part = UnsentChanges.Group(fields: group.fields, keys: keys)
        add(new: UnsentChanges(key: nextQueueKey(for: UnsentChanges.self), groups: [part]))
      }
    }
  }

  /// Takes off the queue whatever the target turns out to hold, as it does much of a joining store.
  mutating func unqueue(whatIsIn onTarget: Replica) {
    guard !onTarget.isEmpty else { return }
    for var changes in state.unsentChanges {
      var left = UnsentChanges.Collector()
      for group in changes.groups {
        for key in group.keys {
          guard let known = onTarget[key], let entry = state.ledger[key] else {
            left.add(key, fields: group.fields)
            continue
          }
          let news = entry.part(in: group.fields).subtracting(known)
          if !news.isEmpty { left.add(key, fields: news.fields) }
        }
      }
      changes.groups = left.groups
      if changes.groups.isEmpty { remove(changes) } else { put(changes) }
    }
  }

  /// Has the queue name only whole entries. A field's name may have the digest of a removed text,
  /// and so may the key of an entry that is gone.
  mutating func forgetNamesInQueue() {
    let keys = state.unsentKeys.map(\.text).filter { key in state.ledger.rows[key] != nil }
    removeAll(UnsentChanges.self)
    queue([UnsentChanges.Group(keys: keys.sorted())])
  }
}
