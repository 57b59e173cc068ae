import Core

extension Call<Reading> {
  /// Adds a reading, measured at `at` or now. It gets a new UUID unless `id` is one.
  ///
  /// Without a unit, a weight is in that of the setting `display.weight`, and water in `ml`.
  public static func addMeasurement(
    _ kind: String, value: Double, unit: String? = nil, at: Instant? = nil, note: String? = nil,
    id: String? = nil
  ) -> Call {
    Call(
      "measurement.add",
      [
        "kind": kind.json, "value": value.json, "unit": unit?.json, "at": at?.json,
        "note": note?.json, "id": id?.json,
      ])
  }

  /// Corrects a reading. What is not given stays as it is, and a new unit converts nothing.
  public static func updateMeasurement(
    _ id: String, kind: String? = nil, value: Double? = nil, unit: FieldChange<String> = .keep,
    at: Instant? = nil, note: FieldChange<String> = .keep, replaces: JSON? = nil
  ) -> Call {
    Call(
      "measurement.update",
      [
        "id": id.json, "kind": kind?.json, "value": value?.json, "unit": unit.argument(\.json),
        "at": at?.json, "note": note.argument(\.json), "replaces": replaces,
      ])
  }

  /// Removes a reading.
  public static func removeMeasurement(_ id: String) -> Call {
    Call("measurement.remove", ["id": id.json])
  }
}
