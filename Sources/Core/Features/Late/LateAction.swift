/// Something that the user did at one time and that this store hears of at another, such as a tap
/// on the phone, and what became of it.
///
/// It is kept for as long as its source could show it again, so that it counts once.
package struct LateAction: BookkeepingRecord, Fielded {
  /// What the user did to the fast.
  package enum Deed: String, Coded, CaseIterable {
    case start
    case finish

    package var label: String { rawValue.sentenceCased }
    /// What the log and hooks call the change that it makes.
    var cause: String { "phone." + rawValue }
  }

  /// Scripts see the raw values.
  package enum Fate: String, Coded, CaseIterable {
    /// It is queued.
    case waiting
    case applied
    case undone
    /// It came right after the same deed, which has had its effect.
    case doubled
    case alreadyRunning
    case notRunning
    /// A later fast has begun, and nothing says when this one ended.
    case unfinished
    /// The user has since corrected or discarded the very thing that it would change.
    case superseded
    /// Its time does not fit the fasts that are recorded.
    case conflicting
    /// The store has been wiped or purged since, so only its id is left.
    case erased
  }

  /// The stored names are from when taps were the only late actions.
  package static let kind: String = Catalog.localPrefix + "taps"
  package static let blank: LateAction = LateAction(
    id: "", deed: .start, at: Instant(seconds: 0), expires: Instant(seconds: 0))
  package static let fields: [Field<LateAction>] = [
    Field("key", \.key),
    Field("button", \.deed, required: true),
    Field("at", \.at, required: true),
    Field("expires", \.expires, required: true),
    Field("offset", \.offset),
    Field("goal", \.goal, sparse: true),
    Field("meant", \.meant, sparse: true),
    Field("number", \.number),
    Field("fate", \.fate, required: true),
    Field("isOpen", \.isOpen, sparse: true),
    Field("run", \.run, sparse: true),
    Field("rev", \.rev, sparse: true),
    Field("replays", \.replays, sparse: true),
  ]
  static let byArrival: Index<LateAction> = Index { $0.number }
  static let byTime: Index<LateAction> = Index { $0.placeInTime }
  static let queuedByTime: Index<LateAction> = Index { $0.fate == .waiting ? $0.placeInTime : nil }
  package static let indexes: [Index<LateAction>] = [byArrival, byTime, queuedByTime]

  /// Its id at its source.
  package private(set) var key: String
  package private(set) var deed: Deed
  /// When the user did it.
  package internal(set) var at: Instant
  /// When its source drops it.
  var expires: Instant
  /// Seconds east of UTC where the user was, if its source knows.
  var offset: Int?
  /// For a start, a goal for that fast alone.
  var goal: Int?
  /// For a finish, the fast that the user saw. It ends no other.
  var meant: SeenFast?
  /// Counts up in the order of arrival.
  var number: Int = 0
  var fate: Fate = .waiting
  /// Whether it did not apply and still may, once more is known of the time around it.
  var isOpen: Bool = false
  /// The run that it was applied to.
  var run: String?
  /// The revision that last applied it or took it back, by which undo and redo find it.
  var rev: Int = 0
  /// How often a merge has shown that it was applied to the wrong state of things.
  var replays: Int = 0

  package init(id: String, deed: Deed, at: Instant, expires: Instant) {
    key = id
    self.deed = deed
    self.at = at
    self.expires = expires
  }

  /// Only the app knows where the user was.
  var isFromApp: Bool { offset != nil }
  var moment: Moment { Moment(at, offset: offset) }

  /// The id of the run that it starts. Two machines that read one tap thus make one fast.
  var ownRun: String {
    Identifier.derived(from: replays == 0 ? "tap \(key)" : "tap \(key) \(replays)")
  }

  /// Orders by time, and those of one second by arrival.
  var placeInTime: Int {
    let placesPerSecond = 1 << 20
    return at.seconds * placesPerSecond + number % placesPerSecond
  }

  package func validate() throws {
    for counter in [number, rev, replays] {
      try counter.checkAsCounter()
    }
  }
}

extension LateAction.Fate {
  /// What became of a late action, as the end of a sentence.
  package func phrase(isOpen: Bool) -> String {
    let notApplied = isOpen ? "not applied yet" : "not applied"
    return switch self {
    case .waiting: "about to be applied"
    case .applied: "applied"
    case .undone: "applied, and then undone"
    case .doubled: "\(notApplied): it was a double tap"
    case .alreadyRunning: "\(notApplied): a fast was already running"
    case .notRunning: "\(notApplied): no fast was running"
    case .unfinished: "\(notApplied): a later fast has begun, and this one has no end"
    case .superseded: "\(notApplied): that fast was corrected or discarded after it"
    case .conflicting: "\(notApplied): its time does not fit the recorded fasts"
    case .erased: "erased"
    }
  }
}

extension State {
  var lateActions: Records<LateAction> { records(LateAction.self) }

  /// The earliest of those that are queued.
  var nextLateAction: LateAction? { lateActions.first(by: LateAction.queuedByTime) }

  /// Whether a late action that did not apply may yet do so, by what other machines have to tell.
  func mayYetApply(_ action: LateAction) -> Bool {
    action.isOpen && link(.active) != nil
  }
}
