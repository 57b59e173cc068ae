/// Stands in for the tombstones of the tags that a purge has erased, and names none of them.
///
/// A tag's key is the digest of its name, so its whole entry has to go. An old file or an absent
/// machine may still bring that entry. It is known by having only stamps that the purge had seen,
/// and by not being among the tags that the purge kept.
struct ErasedTags {
  /// Its place in the ledger and in sync files.
  static let key: String = "erased/tags"
  private static let field: String = "purge"

  /// One for each purge that did not know of the others.
  private let purges: [JSON]

  init(_ record: SyncedRecord?) {
    purges = record?.writes(to: Self.field).map(\.value) ?? []
  }

  /// Whether this is all, or a part, of an entry that has been erased.
  func covers(_ record: SyncedRecord, at key: String) -> Bool {
    guard !purges.isEmpty, let stamps = Self.stamps(ofTag: record, at: key) else { return false }
    return purges.contains { purge in
      purge["kept"][key].isNull && stamps.allSatisfy { Self.hasSeen($0, purge) }
    }
  }

  /// Whether this entry was erased elsewhere, and has had a change here that the purge had not seen.
  fileprivate func isPartlyErased(_ entry: LedgerEntry) -> Bool {
    guard let stamps = Self.stamps(ofTag: entry.record, at: entry.key) else { return false }
    return purges.contains { purge in
      purge["kept"][entry.key].isNull && stamps.contains { Self.hasSeen($0, purge) }
    }
  }

  /// What a purge writes that erases these entries and keeps those.
  fileprivate func write(
    erasing erased: [LedgerEntry], keeping kept: [LedgerEntry], to writer: inout FieldWriter
  ) {
    let earlier = purges.flatMap { $0["seen"].object ?? JSONObject() }.map { writer, time in
      WriteStamp(time: time.int ?? 0, writer: writer)
    }
    let stamps = earlier + erased.flatMap { Self.stamps(ofTag: $0.record, at: $0.key) ?? [] }
    var seen = JSONObject()
    for stamp in stamps.sorted() {
      seen[stamp.writer] = stamp.time.json
    }
    let keptKeys = JSONObject(kept.map { ($0.key, JSON.bool(true)) })
    writer.set(Self.field, to: ["seen": .object(seen), "kept": .object(keptKeys)])
  }

  /// Those that say who wrote them. It is `nil` if there are none, or this is no tag.
  private static func stamps(ofTag record: SyncedRecord, at key: String) -> [WriteStamp]? {
    guard SyncShape.of(key: key)?.type == Tag.self else { return nil }
    let all = record.writes.map(\.stamp) + record.replacements.map(\.stamp)
    let signed = all.filter { !$0.isOfFirstVersion }
    return signed.isEmpty ? nil : signed
  }

  private static func hasSeen(_ stamp: WriteStamp, _ purge: JSON) -> Bool {
    guard let time = purge["seen"][stamp.writer].int else { return false }
    return stamp.time <= time
  }
}

extension Replica {
  /// The same without the entries of the tags that it knows to have been erased.
  package var withoutErasedTags: Replica {
    let erased = ErasedTags(self[ErasedTags.key])
    return filter { key, record in !erased.covers(record, at: key) }
  }
}

extension State {
  var erasedTags: ErasedTags { ErasedTags(ledger[ErasedTags.key]?.record) }

  fileprivate var tagEntries: [LedgerEntry] {
    ledger.filter { SyncShape.of(key: $0.key)?.type == Tag.self }
  }
}

extension Transaction {
  mutating func eraseTombstonesOfTags() {
    let entries = state.tagEntries
    let removed = entries.filter(\.isDeleted)
    guard !removed.isEmpty, var link = state.ledgerLink else { return }
    let entry = state.ledger[ErasedTags.key] ?? LedgerEntry(key: ErasedTags.key)
    change(entry, as: .unknown) { [erased = state.erasedTags] writer in
      erased.write(erasing: removed, keeping: entries.filter { !$0.isDeleted }, to: &writer)
    }
    dropErasedTags()
    // A tag that is made later must not pass for one that was seen, even if the clock steps back.
    link.drawWriter(with: &stamp)
    put(link)
  }

  /// Follows a purge, this machine's or another's.
  mutating func dropErasedTags() {
    let erased = state.erasedTags
    for entry in state.tagEntries {
      if erased.covers(entry.record, at: entry.key) {
        remove(entry)
        write(UnsentChange.self, entry.key, nil)
      } else if erased.isPartlyErased(entry) {
        // The machines that have dropped it need all of it, to show the same.
        put(UnsentChange(key: entry.key, record: entry.record))
      }
    }
    showUnlistedTags(among: Set(state.tags.map { ExactText($0.name) }))
  }
}
