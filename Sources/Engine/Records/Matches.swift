/// The stored records that incoming ones with other ids are the same as: by their fingerprints, or
/// because an earlier import found them so.
package struct Matches<Kind: Numbered> {
  /// By the incoming record's id.
  private var remembered: [String: Kind] = [:]
  /// The last of each list is matched first.
  private var byFingerprint: [ExactText: [Kind]] = [:]

  package init(for incoming: [Kind], in state: State) {
    let stored = state.records(Kind.self)
    guard !stored.isEmpty else { return }
    let newcomers = incoming.filter { stored[$0.id] == nil }
    guard !newcomers.isEmpty else { return }

    for record in newcomers {
      remembered[record.id] = state.pastMatch(of: record)
    }
    // Where twins are possible, a record that is matched already cannot stand for a second.
    let taken = Kind.allowsTwins ? Set(incoming.map(\.id) + remembered.values.map(\.id)) : []
    let lookalikes = Kind.lookalikes(of: newcomers, in: stored)
    let latestFirst = lookalikes.sorted { first, second in first.number > second.number }
    for record in latestFirst where !taken.contains(record.id) {
      byFingerprint[ExactText(record.fingerprint), default: []].append(record)
    }
  }

  /// The stored record that matches. Where twins are possible, each matches only once.
  package mutating func take(for record: Kind) -> Kind? {
    if let known = remembered[record.id] { return known }
    guard !byFingerprint.isEmpty else { return nil }
    let fingerprint = ExactText(record.fingerprint)
    return Kind.allowsTwins
      ? byFingerprint[fingerprint]?.popLast() : byFingerprint[fingerprint]?.last
  }
}

/// Notes that an imported record was found here under another id. So the same file still adds
/// nothing once that record has been edited, and no longer looks like it.
package struct PastMatch: BookkeepingRecord, Fielded {
  package static let kind: String = Catalog.localPrefix + "matches"
  package static let blank: PastMatch = PastMatch(key: "", id: "")
  package static let fields: [Field<PastMatch>] = [
    Field("key", \.key),
    Field("id", \.id, required: true),
  ]

  package var key: String
  /// The id of the stored record. The note means nothing while that is gone.
  package var id: String

  /// Lines of two files can have one id and still differ, so the content is a part of the key.
  fileprivate static func key<Kind: Numbered>(for record: Kind) -> String {
    Identifier.derived(from: "\(Kind.kind) \(record.id) \(record.fingerprint)")
  }
}

extension PastMatch {
  package init<Kind: Numbered>(of incoming: Kind, with stored: Kind) {
    self.init(key: Self.key(for: incoming), id: stored.id)
  }
}

extension State {
  /// The stored record that an earlier import found this one to be.
  func pastMatch<Kind: Numbered>(of incoming: Kind) -> Kind? {
    let past = records(PastMatch.self)
    guard !past.isEmpty else { return nil }
    return past[PastMatch.key(for: incoming)].flatMap { records(Kind.self)[$0.id] }
  }
}

extension Transaction {
  /// Drops the notes on records that are gone.
  package mutating func forgetMatchesOfRemovedRecords() {
    for match in state.records(PastMatch.self) where state.numberedRow(withID: match.id) == nil {
      remove(match)
    }
  }
}
