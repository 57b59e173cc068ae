/// What a purge has not erased. It is the purge's result, and the answer to the `purge` query.
package struct PurgeReport: Fielded {
  package static let blank: PurgeReport = PurgeReport()
  package static let fields: [Field<PurgeReport>] = [
    Field("isBusy", \.isBusy),
    Field("pending", \.pending),
    Field("left", \.left),
    Field("remarks", \.remarks, sparse: true),
    Field("hints", \.hints, sparse: true),
  ]

  /// Whether something is being erased on a server just now.
  package private(set) var isBusy: Bool = false
  /// What Vigil has yet to erase, and why.
  package private(set) var pending: [String] = []
  /// What it cannot reach.
  package var left: [String] = []
  /// What the user has to do now.
  package var remarks: [String] = []
  package var hints: [Hint] = []

  /// Notes a place that has yet to be erased. Without an obstacle, that is under way.
  package mutating func awaits(_ place: String, obstacle: String?) {
    pending.append("\(place): \(obstacle ?? "this is under way.")")
    if obstacle == nil { isBusy = true }
  }

  package var sentences: String {
    let opening = pending.isEmpty ? "The past is erased." : "The past is erased on this machine."
    var lines = ["\(opening) What the store holds now is unchanged."]
    for (heading, items) in [("Not erased yet:", pending), ("A purge does not reach:", left)] {
      guard !items.isEmpty else { continue }
      lines += [heading] + items.map { "- " + $0.sanitized }
    }
    return (lines + remarks.map(\.sanitized)).joined(separator: "\n")
  }
}

extension PurgeReport {
  package init(in state: State) {
    left = [
      "Exports and reports that you have saved, and whatever hooks and scripts have kept or logged."
    ]
    for feature in state.catalog.features {
      feature.describePurge(in: state, to: &self)
    }
  }
}

extension Transaction {
  /// Has each feature drop what it keeps of the past. The log and the backups are storage's work.
  package mutating func purge() -> ActionResult {
    raise(.purge)
    for feature in catalog.features {
      feature.didPurge(in: &self)
    }
    return ActionResult(PurgeReport(in: state))
  }
}
