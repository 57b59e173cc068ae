/// Stands in for the tombstones of the tags that a purge has erased, and names none of them.
///
/// A tag's key is the digest of its name, so its whole entry has to go. An old file or an absent
/// machine may still bring that entry. It is known by having only stamps that the purge had seen,
/// and by not being among the tags that the purge kept.
struct ErasedTags {
  /// Its place in the ledger and in sync files.
  static let key: String = "erased/tags"
  fileprivate static let field: String = "purge"

  /// One for each purge that did not know of the others.
  private let purges: [JSON]

  init(_ record: SyncedRecord?) {
    purges = record?.writes(to: Self.field).map(\.value) ?? []
  }

  /// What is left of an entry, or of a part of one. Of an erased tag that is nothing.
  ///
  /// A tag that has been made again keeps all but the erased tombstone, and the claims before that.
  func remainder(of record: SyncedRecord, at key: String) -> SyncedRecord {
    guard !purges.isEmpty, Self.isTag(key) else { return record }
    let erasing = purges.filter { $0["kept"][key].isNull }
    let stamps = record.signedStamps
    if !stamps.isEmpty, stamps.allSatisfy({ Self.isSeen($0, by: erasing) }) {
      return SyncedRecord()
    }
    let writes = record.writes.filter { write in
      switch write.field {
      case SyncField.deleted, SyncField.erased: !Self.isSeen(write.stamp, by: purges)
      case SyncField.claim: !Self.isSeen(write.stamp, by: erasing)
      default: true
      }
    }
    return SyncedRecord(writes: writes, replacements: record.replacements)
  }

  /// Whether a tag with this key may have been erased.
  fileprivate func mayInclude(_ key: String) -> Bool {
    Self.isTag(key) && purges.contains { $0["kept"][key].isNull }
  }

  /// The value for a purge that erases these entries and keeps those.
  fileprivate func value(erasing erased: [LedgerEntry], keeping kept: [LedgerEntry]) -> JSON {
    let earlier = purges.flatMap { $0["seen"].object ?? JSONObject() }.map { writer, time in
      WriteStamp(time: time.int ?? 0, writer: writer)
    }
    var seen = JSONObject()
    for stamp in (earlier + erased.flatMap(\.record.signedStamps)).sorted() {
      seen[stamp.writer] = stamp.time.json
    }
    return ["seen": .object(seen), "kept": .object(JSONObject(kept.map { ($0.key, true) }))]
  }

  fileprivate static func isTag(_ key: String) -> Bool {
    SyncShape.of(key: key)?.type == Tag.self
  }

  private static func isSeen(_ stamp: WriteStamp, by purges: [JSON]) -> Bool {
    purges.contains { purge in
      guard let time = purge["seen"][stamp.writer].int else { return false }
      return stamp.time <= time
    }
  }
}

extension SyncedRecord {
  /// The stamps that say who wrote them.
  fileprivate var signedStamps: [WriteStamp] {
    (writes.map(\.stamp) + replacements.map(\.stamp)).filter { !$0.isOfFirstVersion }
  }
}

extension LedgerEntry {
  /// A tag's entry has none if an erased tombstone has taken it, until someone writes it again.
  var isTagWithoutName: Bool { ErasedTags.isTag(key) && value(of: SyncField.name).isNull }
}

extension State {
  var erasedTags: ErasedTags { ErasedTags(ledger[ErasedTags.key]?.record) }

  fileprivate var tagEntries: [LedgerEntry] {
    ledger.rows.filter { ErasedTags.isTag($0.key) }.map(\.entry)
  }
}

extension Transaction {
  mutating func eraseTombstonesOfTags() {
    let isGone = { (entry: LedgerEntry) in entry.isDeleted || entry.isTagWithoutName }
    let entries = state.tagEntries
    guard entries.contains(where: isGone), var link = state.ledgerLink else { return }
    let value = state.erasedTags.value(
      erasing: entries.filter(isGone), keeping: entries.filter { !isGone($0) })
    let entry = state.ledger[ErasedTags.key] ?? LedgerEntry(key: ErasedTags.key)
    change(entry, as: .unknown) { $0.set(ErasedTags.field, to: value) }
    dropErasedTags()
    // A tag that is made later must not pass for one that was seen, even if the clock steps back.
    link.drawWriter(with: &stamp)
    put(link)
  }

  /// Follows a purge, this machine's or another's.
  mutating func dropErasedTags() {
    let erased = state.erasedTags
    for var entry in state.tagEntries {
      entry.record = erased.remainder(of: entry.record, at: entry.key)
      guard !entry.record.isEmpty else {
        write(LedgerRow.self, entry.key, nil)
        continue
      }
      put(entry)
      renewNameOfTag(at: entry.key)
    }
    showUnlistedTags(among: Set(state.tags.map { ExactText($0.name) }))
  }

  /// A file from before a purge still voids a tag's first version, so its name needs a later stamp.
  mutating func renewNameOfTag(at key: String) {
    guard state.erasedTags.mayInclude(key), let entry = state.ledger[key], entry.isRecord,
      !entry.isTagWithoutName
    else { return }
    change(entry, as: .tags) { $0.set(SyncField.name, to: entry.value(of: SyncField.name)) }
  }
}
