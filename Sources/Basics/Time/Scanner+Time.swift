extension Scanner {
  /// `2026-03-01`, or `20260301`.
  package mutating func isoDay() -> Day? {
    attempt { scanner in
      guard let year = scanner.number(4...4) else { return nil }
      let hasDashes = scanner.take("-")
      guard let month = scanner.number(2...2), scanner.take("-") == hasDashes,
        let day = scanner.number(2...2)
      else {
        return nil
      }
      return Day(year: year, month: month, day: day)
    }
  }

  /// Seconds since midnight from `20:00`, `20:00:30.5`, `8pm`, `8:30 p.m.` or `200030`. A bare hour is not a time.
  package mutating func timeOfDay() -> Int? {
    attempt { scanner in
      guard var hour = scanner.number(1...2) else { return nil }
      var (minute, second): (Int?, Int?)
      if scanner.take(":") {
        guard let minutes = scanner.number(2...2) else { return nil }
        minute = minutes
        second = scanner.attempt { $0.take(":") ? $0.number(2...2) : nil }
      } else if let packed = scanner.number(4...4) {
        (minute, second) = (packed / 100, packed % 100)
      }
      if second != nil { _ = scanner.attempt { $0.take(".") ? $0.digits().nonEmpty : nil } }
      if let isAfternoon = scanner.meridiem() {
        guard (1...12).contains(hour) else { return nil }
        hour = hour % 12 + (isAfternoon ? 12 : 0)
      } else if minute == nil {
        return nil
      }
      guard hour < 24, minute ?? 0 < 60, second ?? 0 <= 60 else { return nil }
      return hour * 3600 + (minute ?? 0) * 60 + min(second ?? 0, 59)
    }
  }

  /// A UTC offset in seconds; the inner `nil` stands for `Z`.
  package mutating func offset() -> Int?? {
    attempt { scanner -> Int?? in
      scanner.skipSpaces()
      let name = scanner.letters()
      guard ["", "z", "utc", "gmt"].contains(name) else { return nil }
      let isWest = scanner.take("-")
      guard isWest || scanner.take("+") else { return name.isEmpty ? nil : .some(nil) }
      guard let hours = scanner.number(1...2), hours < 24 else { return nil }
      guard let minutes = scanner.take(":") ? scanner.number(2...2) : scanner.number(2...2) ?? 0,
        minutes < 60
      else {
        return nil
      }
      // In RFC 3339, -00:00 says that the offset is unknown.
      return isWest && hours + minutes == 0
        ? .some(nil) : (hours * 3600 + minutes * 60) * (isWest ? -1 : 1)
    }
  }

  /// The position in `names` of the one that the next word spells out or shortens to three letters or more.
  package mutating func name(among names: [String]) -> Int? {
    attempt { scanner in
      let word = scanner.letters()
      return word.count < 3 ? nil : names.firstIndex { $0.hasPrefix(word) }
    }
  }

  /// Takes `word` and the spaces after it.
  package mutating func take(word: String) -> Bool {
    guard attempt({ $0.letters() == word ? true : nil }) != nil else { return false }
    skipSpaces()
    return true
  }

  private mutating func meridiem() -> Bool? {
    attempt { scanner in
      scanner.skipSpaces()
      let isAfternoon = scanner.take("p")
      guard isAfternoon || scanner.take("a") else { return nil }
      _ = scanner.take(".")
      guard scanner.take("m") else { return nil }
      _ = scanner.take(".")
      return isAfternoon
    }
  }
}
