import Testing

@testable import Core

extension Bench {
  /// 16:8 from Monday to Thursday, two days of rest, and 36 hours from Sunday evening.
  func planUsualWeek(from: String? = nil) throws {
    for words in ["mon-thu 16h 20:00", "fri,sat rest", "sun 36h 19:00"] {
      try type("plan", words, from: from)
    }
  }

  /// Adds a past fast with its day's goal, and returns its record.
  @discardableResult
  func addFast(_ start: String, hours: Double) throws -> Fast {
    let started = try Moment(json: typed(start)).instant
    let end = zone.moment(started + Int(hours * 3600))
    return try Fast(json: send("history.add", ["start": typed(start), "end": end.json]))
  }

  /// Adds each fast of the usual week that begins on these days, exactly as it is planned.
  func keepUsualWeek(from first: String, to last: String) throws {
    for day in try (Day(first)...Day(last)).eachDay {
      switch day.dayOfWeek {
      case .tuesday, .wednesday, .thursday: try addFast("\(day) 20:00", hours: 16)
      case .sunday: try addFast("\(day) 19:00", hours: 36)
      case .monday, .friday, .saturday: break
      }
    }
  }

  /// What the plan says of a day, as in "16h from 20:00".
  func planned(on day: String) throws -> String? {
    state.plan[try Day(day)]?.text(wording)
  }
}
