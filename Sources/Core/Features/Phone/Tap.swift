/// A press of a button on the phone, and what became of it.
///
/// It is kept for as long as the server could show it again, so that it counts once.
package struct Tap: BookkeepingRecord, Fielded {
  /// The raw value is the whole text of the message that the button posts.
  package enum Button: String, Coded, CaseIterable {
    case start
    case finish

    package var label: String { rawValue.sentenceCased }
    /// What the log and hooks call the change that it makes.
    var cause: String { "phone." + rawValue }
  }

  /// Scripts see the raw values.
  package enum Fate: String, Coded, CaseIterable {
    case waiting
    case applied
    case undone
    /// It came right after the same button, which has had its effect.
    case doubled
    case alreadyRunning
    case notRunning
    /// The fast was changed on this machine after the tap.
    case superseded
    /// Its time does not fit the fasts that are recorded.
    case conflicting
    /// The store has been wiped since, so only the tap's id is left.
    case erased
  }

  /// A button posts with this delay. The message can be read at once, and outlasts a weekend, where
  /// one without a delay is gone after twelve hours.
  package static let delay: Int = PhoneMessage.longestDelay

  package static let kind: String = Catalog.localPrefix + "taps"
  package static let blank: Tap = Tap(
    id: "", button: .start, at: Instant(seconds: 0), expires: Instant(seconds: 0))
  package static let fields: [Field<Tap>] = [
    Field("key", \.key),
    Field("button", \.button, required: true),
    Field("at", \.at, required: true),
    Field("expires", \.expires, required: true),
    Field("number", \.number),
    Field("fate", \.fate, required: true),
  ]
  static let byArrival: Index<Tap> = Index { $0.number }
  static let byPlaceInQueue: Index<Tap> = Index { $0.fate == .waiting ? $0.number : nil }
  package static let indexes: [Index<Tap>] = [byArrival, byPlaceInQueue]

  /// The id of its message on the server.
  package private(set) var key: String
  package private(set) var button: Button
  /// When the button was pressed.
  package internal(set) var at: Instant
  /// When the server drops it.
  var expires: Instant
  /// Counts up in the order of arrival.
  var number: Int = 0
  var fate: Fate = .waiting

  package init(id: String, button: Button, at: Instant, expires: Instant) {
    key = id
    self.button = button
    self.at = at
    self.expires = expires
  }

  /// The same tap by a clock that is that many seconds ahead.
  package func moved(by seconds: Int) -> Tap {
    Tap(id: key, button: button, at: at + seconds, expires: expires + seconds)
  }

  /// The id of the run that it starts. Two machines that read one tap thus make one fast.
  var run: String { Identifier.derived(from: "tap \(key)") }

  package func validate() throws {
    try number.checkAsCounter()
  }
}

extension Tap.Fate {
  /// What became of a tap, as the end of a sentence.
  package var phrase: String {
    switch self {
    case .waiting: "about to be applied"
    case .applied: "applied"
    case .undone: "applied, and then undone"
    case .doubled: "not applied: it was a double tap"
    case .alreadyRunning: "not applied: a fast was already running"
    case .notRunning: "not applied: no fast was running"
    case .superseded: "not applied: the fast was changed on this machine after it"
    case .conflicting: "not applied: its time does not fit the recorded fasts"
    case .erased: "erased"
    }
  }
}

extension State {
  var taps: Records<Tap> { records(Tap.self) }

  /// The oldest tap that has been fetched and not yet applied.
  var nextTap: Tap? { taps.first(by: Tap.byPlaceInQueue) }
}
