/// A time that is not in the future, with the user's UTC offset at that time.
package struct PastTime {
  package let instant: Instant
  /// Seconds east of UTC.
  package let offset: Int

  /// What clocks showed there and then.
  package var local: LocalTime { LocalTime(instant, offset: offset) }

  package init(instant: Instant, offset: Int) {
    self.instant = instant
    self.offset = offset
  }
}

extension Transaction {
  /// Refuses a time that lies ahead. No time means now, and no offset means this machine's.
  ///
  /// `name` is what the refusal calls the time, such as "start".
  package func pastTime(_ moment: Moment?, called name: String) throws -> PastTime {
    guard let moment else { return PastTime(instant: now, offset: stamp.offset) }
    guard moment.instant <= now else {
      let shown = wording.time(moment.local(in: stamp.zone))
      throw Refusal.invalid("The \(name), \(shown), is in the future.")
    }
    let offset = moment.offset ?? stamp.zone.offset(moment.instant)
    return PastTime(instant: moment.instant, offset: offset)
  }

  /// The time that a correction gives, or `nil` if it gives none or changes nothing.
  package func newTime(_ moment: Moment?, replacing old: Instant, called name: String) throws
    -> PastTime?
  {
    guard let moment else { return nil }
    // A script that edits a record sends its times back in UTC. That must not move their day.
    let isEcho = moment.instant == old && moment.offset == nil
    return isEcho ? nil : try pastTime(moment, called: name)
  }
}
