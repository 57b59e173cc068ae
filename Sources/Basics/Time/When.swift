/// A day, or a time on one.
package enum When {
  case on(Day)
  case at(Moment)

  /// The day. A time without an offset of its own is placed in `zone`.
  package func day(in zone: Zone) -> Day {
    switch self {
    case .on(let day): day
    case .at(let moment): moment.local(in: zone).day
    }
  }
}

extension When: Coded {
  package static var schema: JSON { ["type": "string"] }

  package var json: JSON {
    switch self {
    case .on(let day): day.json
    case .at(let moment): moment.json
    }
  }

  package init(json: JSON) throws {
    let text = json.string ?? ""
    if let day = Day(reading: text) {
      self = .on(day)
    } else if let moment = Moment(reading: text) {
      self = .at(moment)
    } else {
      throw json.isNot("a day such as 2026-03-06, or an RFC 3339 time")
    }
  }
}
