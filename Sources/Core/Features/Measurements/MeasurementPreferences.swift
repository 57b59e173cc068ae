package struct MeasurementPreferences: SettingGroup {
  var weightUnit: KnownUnit = .kilograms

  package init() {}

  static var settings: [Setting] {
    [
      Setting(
        "display", "weight", example: "kg",
        help: "kg, lb or st: the unit that weights are shown in, and that of a bare number."
      ) { configuration, text in
        configuration.preferences.measurements.weightUnit = try Quantity.weight.unit(spelled: text)
      }
    ]
  }

  /// The unit that a kind is shown in, and that a bare number is in, if the kind has one.
  package func unit(of kind: String) -> String? {
    switch Quantity(named: kind) {
    case .weight: weightUnit.rawValue
    case .water: KnownUnit.millilitres.rawValue
    case nil: nil
    }
  }
}

extension Preferences {
  package var measurements: MeasurementPreferences {
    get { groups[MeasurementPreferences.self] }
    set { groups[MeasurementPreferences.self] = newValue }
  }
}
