/// Why a machine wants a record to stay. A record lives while any machine's claim to it stands.
///
/// Two machines can come by one record on their own, as from the same file. So undo withdraws only
/// this machine's claim. A removal replaces every claim that it has seen, and one that is left
/// beside a tombstone shows what the removal had not seen.
enum Claim: Equatable {
  /// It added or imported the record.
  case held
  /// It has changed the record.
  case edited
  /// The undo at this revision of the machine's store took the claim back.
  case withdrawn(rev: Int)

  var json: JSON {
    switch self {
    case .held: "held"
    case .edited: "edited"
    case .withdrawn(let rev): rev.json
    }
  }

  var stands: Bool { self == .held || self == .edited }

  init(_ json: JSON) {
    if let rev = json.int {
      self = .withdrawn(rev: rev)
    } else {
      self = json == Claim.edited.json ? .edited : .held
    }
  }
}

extension LedgerEntry {
  /// The claims that stand.
  var claims: [Write] {
    record.writes(to: SyncField.claim).filter { Claim($0.value).stands }
  }

  /// Whether every claim has been withdrawn. A record from 2.0.0 has none to begin with, and lives.
  var isWithdrawn: Bool {
    let all = record.writes(to: SyncField.claim)
    return !all.isEmpty && !all.contains { Claim($0.value).stands }
  }

  func isClaimed(byOtherThan own: WriteStamp) -> Bool {
    claims.contains { !$0.stamp.isFromSameMachine(as: own) }
  }
}

extension FieldWriter {
  /// The writer of a claim whose machine is not known.
  private static let others: String = "others"

  /// Puts a claim in the place of this machine's earlier ones.
  mutating func claim(_ claim: Claim) {
    set(SyncField.claim, to: claim.json, yields: false) { [clock] write in
      write.stamp.isFromSameMachine(as: clock)
    }
  }

  /// Claims a record for machines that have no claim of their own. No undo withdraws this one.
  mutating func claimForOthers() {
    let latest = entry.record.replacedStamps(of: SyncField.claim).map(\.time).max() ?? 0
    let stamp = WriteStamp(time: min(latest, .max - 1) + 1, writer: Self.others)
    add(Write(field: SyncField.claim, stamp: stamp, value: Claim.held.json))
  }

  /// Claims a record that comes back, also for the machines whose claims its removal replaced.
  mutating func claimReturningRecord() {
    claim(.held)
    let replaced = entry.record.replacedStamps(of: SyncField.claim)
    let hadOtherClaims = replaced.contains { !$0.isFromSameMachine(as: clock) }
    if entry.hasTombstone, hadOtherClaims { claimForOthers() }
  }
}

extension Transaction {
  /// Whether this machine has claimed what it held before it kept claims.
  private static let hasClaims: Variable<Int> = Variable(key: "sync.hasClaims")

  mutating func noteThatLedgerHasClaims() {
    set(Self.hasClaims, to: 1)
  }

  /// Claims the records in a ledger from 2.0.0 that have no claim, and says whether it was one.
  ///
  /// That release cannot tell which records it came by on its own, so it keeps all that it shows.
  mutating func claimRecordsOfRelease2() -> Bool {
    guard state[Self.hasClaims] == 0 else { return false }
    noteThatLedgerHasClaims()
    for entry in state.ledger where entry.claims.isEmpty {
      guard let shape = SyncShape.of(key: entry.key), state.heldFields(of: entry) != nil else {
        continue
      }
      change(entry, as: shape) { $0.claim(.held) }
    }
    return true
  }

  /// A machine on 2.0.0 writes no claims. If it has come by a record too, this makes one for it.
  mutating func claimForRelease2(in incoming: Replica) {
    for (key, record) in incoming.records {
      let isFirstVersion = record.writes.contains { $0.stamp.writer == WriteStamp.anyone }
      let knowsOfClaims =
        !record.writes(to: SyncField.claim).isEmpty
        || !record.replacedStamps(of: SyncField.claim).isEmpty
      guard isFirstVersion, !knowsOfClaims, let entry = state.ledger[key.text],
        let shape = SyncShape.of(key: entry.key), !entry.hasTombstone,
        !entry.record.writes(to: SyncField.claim).isEmpty, !entry.isClaimed(byOtherThan: ownStamp)
      else { continue }
      change(entry, as: shape) { $0.claimForOthers() }
    }
  }
}
