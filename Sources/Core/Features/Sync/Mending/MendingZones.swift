// A file with no zones that is imported in two of them gives each record twice under one id, with
// the same clock times at different instants. That is no conflict.
extension FieldWriter {
  /// If the writes to a field are one row as it was read in several zones, takes the westernmost,
  /// and returns `true`.
  ///
  /// Any zone would do, but it must be the same for every row, or neighbouring fasts would overlap.
  /// It is the west because a fast with a note counts as changed at its end, so its latest copy wins.
  mutating func chooseZone(among writes: [Write]) -> Bool {
    let areTied = writes.allSatisfy { write in
      write.stamp.isOfFirstVersion && write.stamp.time >= entry.versionTime
    }
    guard areTied else { return false }
    let readings = writes.compactMap { write in
      ClockTimes(write.value).map { times in (write: write, times: times) }
    }
    let latest = readings.max { first, second in first.times.start < second.times.start }
    guard readings.count == writes.count, let western = latest,
      readings.contains(where: { $0.times.start != western.times.start }),
      readings.allSatisfy({ $0.times.areFromSameRow(as: western.times) })
    else { return false }
    set(western.write.field, to: western.write.value)
    return true
  }
}

/// The times in a run's `span`, or in the `at` of an entry or a reading.
struct ClockTimes {
  let start: Instant
  private let startClock: Int
  private let end: Instant?
  private let endClock: Int?
  private let paused: JSON

  init?(_ value: JSON) {
    func time(_ name: String, offset: String) -> (instant: Instant, clock: Int)? {
      let seconds = value[offset].int ?? 0
      guard let instant = try? Instant(json: value[name]), Zone.offsets.contains(seconds) else {
        return nil
      }
      return (instant, instant.seconds + seconds)
    }

    guard let first = time("at", offset: "offset") ?? time("start", offset: "startOffset") else {
      return nil
    }
    let last = time("end", offset: "endOffset")
    start = first.instant
    startClock = first.clock
    end = last?.instant
    endClock = last?.clock
    paused = value["paused"]
  }

  /// A row gives a run's end by the clock or by its length, which differ across a clock change.
  func areFromSameRow(as other: ClockTimes) -> Bool {
    let hasSameEnd = endClock == other.endClock || length == other.length
    return startClock == other.startClock && hasSameEnd && paused == other.paused
  }

  private var length: Int? { end.map { $0 - start } }
}
