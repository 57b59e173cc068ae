/// How the user wants times and amounts shown.
package struct Display: Fielded {
  package static let blank = Display(Preferences())
  package static let fields: [Field<Display>] = [
    Field("clock", \.hours), Field("weight", \.weight), Field("water", \.water),
    Field("weather", \.weather),
  ]

  /// 12 or 24.
  private var hours: Int
  private var weight: String?
  private var water: String?
  private var weather: Units

  init(_ preferences: Preferences) {
    hours = preferences.usesTwelveHours ? 12 : 24
    weight = preferences.measurements.unit(of: Quantity.weight.rawValue)
    water = preferences.measurements.unit(of: Quantity.water.rawValue)
    weather = preferences.weather.units
  }

  package func wording(at now: Instant, in zone: Zone) -> Wording {
    Wording(now: now, zone: zone, usesTwelveHours: hours == 12)
  }

  /// The unit that a kind of measurement is shown in, if it has one.
  package func unit(of kind: String) -> String? {
    switch Quantity(named: kind) {
    case .weight: weight
    case .water: water
    case nil: nil
    }
  }
}

/// The `display` query.
struct DisplayQuestion: StateQuestion {
  static let query = Query(
    "display", summary: "The `clock`, 12 or 24, and the units of `weight`, `water` and `weather`."
  ) { _ in DisplayQuestion() }

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) -> Display {
    Display(state.preferences)
  }
}
