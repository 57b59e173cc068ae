/// Measurements: weight, water, and numbers under any other name.
enum MeasurementsFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Reading.self]
  static var actions: [Definition] { [add, update, remove] }
  static var queries: [Query] {
    [
      MeasurementsQuestion.query, TrendQuestion.query, MeasuredPeriodsQuestion.query,
      MeasurementKindsQuestion.query,
    ]
  }
  static var settings: [Setting] { MeasurementPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "measurement.add": "added measurement {}",
    "measurement.update": "changed measurement {}",
    "measurement.remove": "removed measurement {}",
  ]

  static let kind: Parameter<String> = .name(
    "kind", help: "What is measured: weight, water or any other name.")
  private static let value: Parameter<Double> = Parameter("value", .number, help: "The number.")
  private static let unit: Parameter<String> = .name(
    "unit", help: "kg, lb or st for weight; ml, l or oz for water; any for other kinds.")
  private static let at: Parameter<Moment> = Parameter("at", .time, help: "When it was measured.")
  private static let note: Parameter<String> = Parameter("note", .text, help: "A note.")

  private static let add: Definition = Definition(
    "measurement.add",
    summary: """
      Adds a reading. Without a unit, weight is in that of `display.weight` and water in ml. The \
      reply has `remarks` if the value is far from the others.
      """,
    parameters: [kind.required, value.required, unit.nullable, at, note.nullable, Parameter.newID]
  ) { arguments in
    let amount = try Amount(arguments.require(value), unit: arguments[unit])
    return try MeasurementAction.add(
      id: arguments[.newID], kind: arguments.require(kind), amount, at: arguments[at],
      note: arguments[note])
  } sentence: { reply, wording in
    try sentence("Added", reply, wording)
  }
  .suggesting(undoIfRemarkedOn)

  private static let update: Definition = Definition(
    "measurement.update", summary: "Corrects a reading. What is not given stays as it is.",
    parameters: [
      Parameter.id.required, kind, value, unit.nullable, at, note.nullable,
      ReplacedValues.parameter,
    ]
  ) { arguments in
    let changes = try MeasurementAction.Changes(
      kind: arguments[kind], value: arguments[value], unit: arguments[unit.nullable],
      at: arguments[at], note: arguments[note.nullable])
    return try MeasurementAction.update(
      arguments.require(.id), changes, replacing: ReplacedValues(arguments))
  } sentence: { reply, wording in
    try sentence("Updated", reply, wording)
  }
  .suggesting(undoIfRemarkedOn)

  private static let remove: Definition = Definition(
    "measurement.remove", summary: "Removes a reading.", parameters: [Parameter.id.required]
  ) { arguments in
    try MeasurementAction.remove(arguments.require(.id))
  } sentence: { reply, wording in
    try sentence("Removed", reply, wording)
  }

  private static func undoIfRemarkedOn(_ reply: ActionReply) -> [Hint] {
    reply["remarks"].isNull ? [] : [.undo()]
  }

  private static func sentence(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws
    -> String
  {
    let reading = try Reading(json: reply["result"])
    let subject = "\(reading.kind.sanitized) #\(reading.number)"
    let sentence = "\(verb) \(subject): \(reading.amount.text), \(wording.time(reading.local))."
    guard let remarks = try [String]?(json: reply["remarks"]) else { return sentence }
    return sentence + "\n" + remarks.joined(separator: " ")
  }
}

extension Event.Name {
  static let measurementAdd: Self = Self(rawValue: "measurement.add")
  static let measurementUpdate: Self = Self(rawValue: "measurement.update")
  static let measurementRemove: Self = Self(rawValue: "measurement.remove")
}

extension MeasurementsFeature {
  static let events = [
    EventDefinition(.measurementAdd, when: "a reading is added", carrying: .id(of: "the reading")),
    EventDefinition(
      .measurementUpdate, when: "a reading is corrected", carrying: .id(of: "the reading")),
    EventDefinition(
      .measurementRemove, when: "a reading is removed", carrying: .id(of: "the reading")),
  ]
}
