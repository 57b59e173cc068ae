/// What stands after a time to say which clock it was read from.
package enum WrittenOffset {
  /// `Z`, `UTC`, `GMT` or `-00:00`: the time is in UTC, and where its writer was is unknown.
  case utc
  /// The writer's clock was this many seconds east of UTC.
  case east(seconds: Int)

  /// The offset as a ``Moment`` holds it.
  package var seconds: Int? {
    switch self {
    case .utc: nil
    case .east(let seconds): seconds
    }
  }
}

/// The parts of dates and times.
extension Scanner {
  /// Takes `2026-03-01` or `20260301`.
  package mutating func isoDay() -> Day? {
    attempt { scanner in
      guard let year = scanner.number(4...4) else { return nil }
      let hasFirstDash = scanner.take("-")
      guard let month = scanner.twoDigits() else { return nil }
      let hasSecondDash = scanner.take("-")
      guard hasFirstDash == hasSecondDash, let day = scanner.twoDigits() else { return nil }
      return Day(year: year, month: month, day: day)
    }
  }

  /// Takes `20:00`, `20:00:30.5`, `8pm`, `8:30 p.m.` or `200030`, as seconds since midnight.
  ///
  /// A bare hour is not a time.
  package mutating func timeOfDay() -> Int? {
    attempt { scanner in
      guard var hour = scanner.number(1...2) else { return nil }
      let pastTheHour = scanner.pastTheHour()

      if let half = scanner.halfOfDay() {
        guard (1...12).contains(hour) else { return nil }
        hour = half.firstHour + hour % 12
      } else if pastTheHour == nil {
        return nil
      }

      let minute = pastTheHour?.minute ?? 0
      let second = pastTheHour?.second ?? 0
      // A leap second counts as the second before it.
      return LocalTime.time(hour: hour, minute: minute, second: second == 60 ? 59 : second)
    }
  }

  /// Takes what ``timeOfDay()`` does, `noon` or `midnight`, and an `at` before it.
  mutating func typedTimeOfDay() -> Int? {
    attempt { scanner in
      scanner.skip(word: "at")
      if scanner.take(word: "noon") { return LocalTime.noon }
      if scanner.take(word: "midnight") { return 0 }
      return scanner.timeOfDay()
    }
  }

  /// Takes `at 5`, which leaves open whether that is in the morning.
  mutating func bareHour() -> Int? {
    attempt { scanner in
      guard scanner.take(word: "at"), let hour = scanner.wholeNumber(1...2) else { return nil }
      return LocalTime.time(hour: hour, minute: 0, second: 0)
    }
  }

  /// Takes `Z`, `UTC`, `+01:00`, `-0530`, `+1` or `GMT+1`, and any spaces before it.
  package mutating func offset() -> WrittenOffset? {
    attempt { scanner in
      scanner.skipSpaces()
      let name = scanner.letters()
      guard ["", "z", "utc", "gmt"].contains(name) else { return nil }

      if scanner.take("+") {
        guard let size = scanner.sizeOfOffset() else { return nil }
        return .east(seconds: size)
      }
      if scanner.take("-") {
        guard let size = scanner.sizeOfOffset() else { return nil }
        // In RFC 3339, -00:00 says that the offset is unknown.
        return size == 0 ? .utc : .east(seconds: -size)
      }
      return name.isEmpty ? nil : .utc
    }
  }

  private mutating func twoDigits() -> Int? {
    number(2...2)
  }

  private mutating func twoDigits(after symbol: Unicode.Scalar) -> Int? {
    attempt { scanner in
      scanner.take(symbol) ? scanner.twoDigits() : nil
    }
  }

  /// Takes what follows the hour: `:30`, `:30:15` or `3015`. A fraction of a second is dropped.
  private mutating func pastTheHour() -> (minute: Int, second: Int)? {
    if let minute = twoDigits(after: ":") {
      guard let second = twoDigits(after: ":") else { return (minute, 0) }
      skipFraction()
      return (minute, second)
    }
    guard let packed = number(4...4) else { return nil }
    skipFraction()
    return (minute: packed / 100, second: packed % 100)
  }

  private mutating func skipFraction() {
    _ = attempt { scanner in
      scanner.take(".") ? scanner.digits().nonEmpty : nil
    }
  }

  private enum HalfOfDay {
    case morning
    case afternoon

    var firstHour: Int { self == .morning ? 0 : 12 }
  }

  /// Takes `am` or `pm`, with or without dots, and any spaces before it.
  private mutating func halfOfDay() -> HalfOfDay? {
    attempt { scanner in
      scanner.skipSpaces()
      let half: HalfOfDay
      if scanner.take("a") {
        half = .morning
      } else if scanner.take("p") {
        half = .afternoon
      } else {
        return nil
      }
      scanner.skip(oneOf: ".")
      guard scanner.take("m") else { return nil }
      scanner.skip(oneOf: ".")
      return half
    }
  }

  /// Takes `1`, `01`, `0530` or `05:30`, as seconds.
  private mutating func sizeOfOffset() -> Int? {
    attempt { scanner in
      guard let hours = scanner.number(1...2) else { return nil }
      let hasColon = scanner.take(":")
      let minutes = scanner.twoDigits()
      if hasColon, minutes == nil { return nil }
      return LocalTime.time(hour: hours, minute: minutes ?? 0, second: 0)
    }
  }
}
