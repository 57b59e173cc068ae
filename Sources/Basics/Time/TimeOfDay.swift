/// What a clock shows, which JSON has to the minute, as in `20:05`.
package struct TimeOfDay: Coded, Equatable {
  package static var schema: JSON { ["type": "string", "pattern": "^[0-9]{2}:[0-9]{2}$"] }

  /// Since midnight.
  package let seconds: Int

  package init(seconds: Int) {
    self.seconds = seconds
  }

  /// Reads `20:00`, `8pm`, `at 8 pm` or `noon`.
  package init?(typed text: String) {
    var scanner = Scanner(text)
    guard let seconds = scanner.typedTimeOfDay(), scanner.isAtEnd else { return nil }
    self.init(toTheMinute: seconds)
  }

  package init(json: JSON) throws {
    guard let seconds = json.string.flatMap(LocalTime.time(reading:)) else {
      throw json.isNot("a time such as 20:00")
    }
    self.init(toTheMinute: seconds)
  }

  /// What is read must be the same after it has been stored as JSON.
  private init(toTheMinute seconds: Int) {
    self.seconds = seconds - seconds % Length.minute
  }

  package var json: JSON { LocalTime(day: Day(number: 0), time: seconds).hoursAndMinutes.json }
}
