extension Day.Weekday: Coded {
  package static var schema: JSON { ["type": "string", "enum": Day.weekdays.json] }

  /// As in `friday`.
  package var name: String { Day.weekdays[rawValue - 1] }
  /// As in `Fri`.
  package var shortName: String { name.prefix(3).sentenceCased }

  package var json: JSON { name.json }

  package init(json: JSON) throws {
    guard let weekday = json.string.flatMap(Self.init(typed:)) else {
      throw json.isNot("a weekday such as monday")
    }
    self = weekday
  }

  /// Reads `fri`, `Friday` or `fridays`.
  package init?(typed text: String) {
    let singular = text.lowercased().hasSuffix("days") ? String(text.dropLast()) : text
    var scanner = Scanner(singular)
    guard let position = scanner.name(among: Day.weekdays), scanner.isAtEnd else { return nil }
    self = Self.allCases[position]
  }

  /// The weekday that is `days` later, or earlier for a negative number.
  package func adding(_ days: Int) -> Self {
    Self.allCases[(rawValue - 1 + days).flooredRemainder(by: Day.daysPerWeek)]
  }
}

extension [Day.Weekday] {
  /// Weekdays in their order, as in "Mon to Thu and Sun" or "every day".
  package var phrase: String {
    guard count < Day.daysPerWeek else { return "every day" }
    let parts = runs { earlier, later in earlier.rawValue + 1 == later.rawValue }.flatMap { run in
      let names = run.map(\.shortName)
      return names.count > 2 ? ["\(names[0]) to \(names[names.count - 1])"] : names
    }
    return parts.listed("and")
  }
}
