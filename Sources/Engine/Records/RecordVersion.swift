/// What is needed to choose between two devices' versions of a record.
package struct RecordVersion: Sendable {
  /// Records that agree at any one position here are the same record, as by id or by content.
  package let identities: [String]
  /// When it was last changed. One that never was is older than any that was.
  package var changed: Instant?

  package init(identities: [String], changed: Instant? = nil) {
    self.identities = identities
    self.changed = changed
  }
}

extension [MergeSource] {
  private struct Candidate {
    let row: any Row
    let identities: [String]
    let changed: Int
  }

  /// Each source's rows of one kind, with the newest version in place of any older one.
  func newestRows(of type: any Record.Type) -> [[any Row]] {
    guard count > 1 else { return map { $0.rows(of: type) } }
    var lists = map { source in
      source.rows(of: type).map { row in
        let version = source.version(of: row)
        let changed = version.changed?.seconds ?? .min
        return Candidate(row: row, identities: version.identities, changed: changed)
      }
    }
    let identityCount = lists.joined().map(\.identities.count).max() ?? 0
    for position in 0..<identityCount {
      lists = Self.preferringNewest(in: lists, byIdentityAt: position)
    }
    return lists.map { list in list.map(\.row) }
  }

  private static func preferringNewest(
    in lists: [[Candidate]], byIdentityAt position: Int
  ) -> [[Candidate]] {
    func identity(of candidate: Candidate) -> ExactText? {
      candidate.identities.dropFirst(position).first.map { ExactText($0) }
    }

    var newest: [ExactText: Candidate] = [:]
    for candidate in lists.joined() {
      guard let identity = identity(of: candidate) else { continue }
      if let best = newest[identity], best.changed >= candidate.changed { continue }
      newest[identity] = candidate
    }
    return lists.map { list in
      list.map { candidate in
        guard let identity = identity(of: candidate), let best = newest[identity],
          best.changed > candidate.changed
        else { return candidate }
        return best
      }
    }
  }
}
