import Core

/// A time in a row of a file, placed in its zone.
struct RowTime {
  let moment: Moment
  /// The time as it is written, if it took the user's own zone to place it. A row is known by
  /// this, since its instant is another wherever the file is imported.
  var zonelessClock: LocalTime?

  var instant: Instant { moment.instant }
  /// What stands for it in the text that a record's id is derived from.
  var identity: String { zonelessClock?.text(separator: "T") ?? String(instant.seconds) }
  var shown: String { moment.shown }

  /// The time that is so much later, at the same offset.
  func adding(seconds: Int) -> RowTime {
    let clock = zonelessClock.map { LocalTime(Instant(seconds: $0.seconds + seconds), offset: 0) }
    return RowTime(moment: Moment(instant + seconds, offset: moment.offset), zonelessClock: clock)
  }
}
