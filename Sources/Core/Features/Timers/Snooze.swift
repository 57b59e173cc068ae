/// A goal alert that has been put off. The timer is not touched, so its goal stays met.
struct Snooze: BookkeepingRecord, Fielded {
  static let length: Int = Length.hour

  static let kind: String = Catalog.localPrefix + "snoozes"
  static let blank: Snooze = Snooze(key: "", run: nil, until: Instant(seconds: 0))
  static let fields: [Field<Snooze>] = [
    Field("key", \.key),
    Field("run", \.run),
    Field("until", \.until, required: true),
  ]
  static let byTime: Index<Snooze> = Index { $0.until.seconds }
  static let indexes: [Index<Snooze>] = [byTime]

  /// The timer's name.
  var key: String
  var run: String?
  /// When the alert comes again.
  var until: Instant

  /// The timer, as long as it is still on that run and past its goal.
  func timer(in state: State) -> GoalTimer? {
    guard let timer = state.timers[key], timer.run == run else { return nil }
    return timer.phase == .running && timer.goalReached ? timer : nil
  }
}

extension Transaction {
  mutating func snooze(_ name: String) throws {
    let timer = try state.timer(named: name)
    put(Snooze(key: name, run: timer.run, until: now + Snooze.length))
  }

  /// A timer that has ended, or whose goal lies ahead again, has nothing to repeat.
  mutating func dropSnoozesThatNoLongerApply() {
    for snooze in state.records(Snooze.self) where snooze.timer(in: state) == nil {
      remove(snooze)
    }
  }
}
