/// An open to-do that is hidden until a day.
///
/// Lists go by the to-do's own `wait` and the date. This record is for the alarm that tells bars
/// and hooks when the day has come, and is removed by that.
struct Wait: BookkeepingRecord, Fielded {
  static let kind: String = Catalog.localPrefix + "waits"
  static let blank: Wait = Wait(key: "", day: Day(number: 0))
  static let fields: [Field<Wait>] = [
    Field("key", \.key),
    Field("day", \.day, required: true),
  ]
  static let byDay: Index<Wait> = Index { $0.day.number }
  static let indexes: [Index<Wait>] = [byDay]

  /// The to-do's id.
  var key: String
  var day: Day

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    guard let first = state.records(Wait.self).first(by: byDay) else { return [] }
    return [Alarm(at: zone.midnight(of: first.day), action: TodoAlert.ready)]
  }
}

extension Transaction {
  /// Keeps a to-do's wait in step with it, however it changed.
  mutating func updateWait(from old: Item?, to new: Item?) {
    guard old?.wait != nil || new?.wait != nil else { return }
    if let new, let day = new.wait, new.isWaiting(on: wording.today) {
      put(Wait(key: new.id, day: day))
    } else if let old {
      write(Wait.self, old.id, nil)
    }
  }

  /// Tells of each to-do whose day has come.
  mutating func endWaits() {
    for wait in state.records(Wait.self).ordered(by: Wait.byDay) {
      guard stamp.zone.midnight(of: wait.day) <= now else { break }
      remove(wait)
      raise(.todoReady, id: wait.key)
    }
  }
}
