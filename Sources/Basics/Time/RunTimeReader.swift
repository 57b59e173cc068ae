/// Reads the start and the end of a run, where a bare clock time belongs to that run and not to
/// today. Any other time is read as ``TimeReader`` reads it.
package struct RunTimeReader {
  /// A time that says nothing without its run.
  private enum Relative {
    /// Seconds since midnight.
    case clock(Int)
    /// Seconds after the start, as in `+16h`.
    case afterStart(Int)

    init?(_ typed: String) {
      let text = typed.trimmed
      var scanner = Scanner(text)
      if let time = scanner.typedTimeOfDay(), scanner.isAtEnd {
        self = .clock(time)
      } else if let length = text.after("+"), let seconds = Length.seconds(length) {
        self = .afterStart(Int(seconds))
      } else {
        return nil
      }
    }
  }

  private let reader: TimeReader

  package init(now: Instant, zone: Zone) {
    reader = TimeReader(now: now, zone: zone, direction: .past)
  }

  /// Whether the run has to be known to read the text.
  package static func needsRun(_ text: String) -> Bool {
    Relative(text) != nil
  }

  /// Reads a corrected start. `old` is the one that it replaces.
  package func start(_ text: String, replacing old: Moment?) throws -> Moment {
    guard case .clock(let time) = Relative(text), let old else { return try reader.moment(text) }
    return try clockTime(time, nearestTo: old)
  }

  /// Reads the end of a run. `old` is the one that it replaces, if the run has one.
  package func end(_ text: String, from start: Moment?, replacing old: Moment?) throws -> Moment {
    switch Relative(text) {
    case .afterStart(let length):
      guard let start else { return try reader.moment(text) }
      return place(of: old ?? start).zone.moment(start.instant + length)
    case .clock(let time):
      guard let old else { return try reader.moment(text) }
      return try clockTime(time, nearestTo: old)
    case nil:
      return try reader.moment(text)
    }
  }

  /// Reads both times of a run that is added afterwards.
  ///
  /// A bare end is the first such time after the start. A bare start is the latest one that lets
  /// the run be over.
  package func pastRun(start: String, end: String) throws -> (start: Moment, end: Moment) {
    guard case .clock(let startTime) = Relative(start) else {
      let started = try Refusal.naming("start") { try reader.moment(start) }
      return (started, try Refusal.naming("end") { try firstEnd(end, after: started) })
    }
    if case .afterStart(let length) = Relative(end) {
      let started = try latest(startTime, upTo: reader.now - length)
      return (started, reader.zone.moment(started.instant + length))
    }
    let ended = try Refusal.naming("end") { try reader.moment(end) }
    return (try latest(startTime, upTo: ended.instant - 1), ended)
  }

  /// Reads the end of a run that is long over. A bare one is the first such time after the start.
  package func firstEnd(_ text: String, after start: Moment) throws -> Moment {
    guard case .clock(let time) = Relative(text) else {
      return try end(text, from: start, replacing: nil)
    }
    let place = place(of: start)
    let started = place.zone.local(start.instant)
    let day = time > started.time ? started.day : started.day + 1
    return try place.onlyMoment(at: LocalTime(day: day, time: time))
  }

  private func latest(_ time: Int, upTo limit: Instant) throws -> Moment {
    let earlier = TimeReader(now: limit, zone: reader.zone, direction: .past)
    let local = earlier.nearest(time, on: DayReader.NamedDay(day: earlier.today, period: 1))
    return try Refusal.naming("start") { try earlier.onlyMoment(at: local) }
  }

  /// The time nearest to `old` at which clocks showed `time`. It is never in the future.
  private func clockTime(_ time: Int, nearestTo old: Moment) throws -> Moment {
    let place = place(of: old)
    func distance(to local: LocalTime) -> Int {
      abs(place.zone.instant(at: local) - old.instant)
    }
    // After the clock has stepped back, `old` itself can lie ahead.
    let day = place.zone.local(min(old.instant, reader.now)).day
    var nearest = LocalTime(day: day + -1, time: time)
    for later in [day, day + 1] {
      let local = LocalTime(day: later, time: time)
      let hasPassed = place.zone.instant(at: local) <= reader.now
      if hasPassed, distance(to: local) < distance(to: nearest) { nearest = local }
    }
    return try place.onlyMoment(at: nearest)
  }

  /// A reader for where a time was recorded. After travel, the history still shows those clocks.
  private func place(of moment: Moment) -> TimeReader {
    TimeReader(now: reader.now, zone: moment.zone(near: reader.zone), direction: .past)
  }
}
