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
  var remarks: [String] = []
  var hints: [Hint] = []

  /// Notes a place that has yet to be erased. Without an obstacle, that is under way.
  mutating func awaits(_ place: String, obstacle: String?) {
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
  init(in state: State) {
    left = [
      "Exports and reports that you have saved, and whatever hooks and scripts have kept or logged."
    ]
    for feature in Catalog.features {
      feature.describePurge(in: state, to: &self)
    }
  }
}

struct PurgeQuestion: StateQuestion {
  static let query: Query = Query(
    "purge",
    summary: """
      What the last purge has yet to erase, in `pending`, and what is `left` out of its reach. \
      `isBusy` is true while it is at work on a server.
      """
  ) { _ in PurgeQuestion() }

  func answer(from state: State, at stamp: Stamp) -> PurgeReport {
    PurgeReport(in: state)
  }
}

extension Transaction {
  /// Has each feature drop what it keeps of the past. The log and the backups are storage's work.
  mutating func purge() -> ActionResult {
    raise(.purge)
    for feature in Catalog.features {
      feature.didPurge(in: &self)
    }
    return ActionResult(PurgeReport(in: state))
  }
}
