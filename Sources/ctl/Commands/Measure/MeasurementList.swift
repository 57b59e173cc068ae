import Client
import Core
import Formats
import Host

/// `ctl measure KIND` without a value: a chart and the latest readings. Without a kind, the kinds.
struct MeasurementList {
  /// With the chart, this many rows fill a screen.
  private static let screenful: Int = 10

  static let byOption = Option(
    "by", "PERIOD", choices: CalendarUnit.allCases.map(\.rawValue),
    help: "Lists each period's average, with its change from the one before.")

  private let kind: String?
  private let period: CalendarUnit?
  private let days: ChosenDays
  private let chosenLimit: Int?
  private let listsAll: Bool
  private let printsJSON: Bool
  private let template: ListTemplate<Reading>?

  init(kind: String?, words: [String], _ arguments: Arguments) throws {
    self.kind = kind
    days = try ChosenDays(arguments, words: words)
    chosenLimit = try arguments.count(.limit)
    listsAll = arguments.has(.all)
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
    period = arguments.choice(Self.byOption)
    if period != nil {
      try arguments.refuse([.template, .csv], because: "--by lists periods, and not readings")
    }
    if kind == nil { try arguments.refuse([Self.byOption], because: "it goes with a kind") }
  }

  func run() throws {
    let connection = try Connection()
    if let kind, let period { return try printPeriods(of: kind, by: period, connection) }
    if printsJSON { return try connection.printValue(for: query(limit: chosenLimit).request) }
    if let template {
      return try template.print(connection.ask(query(limit: chosenLimit)), from: connection)
    }
    guard let kind else { return try printKinds(connection) }

    let trend = try connection.ask(.trend(of: kind, unit: nil, from: days.first, to: days.last))
    guard !trend.days.isEmpty else { return try Terminal.say(emptyNotice(for: kind, connection)) }

    let limit = chosenLimit ?? (listsAll ? nil : Self.screenful)
    let readings = try connection.ask(query(limit: limit))
    let view = MeasurementView(
      kind: kind, trend: trend, readings: readings, wording: try connection.wording(), days: days)
    var lines = view.lines(width: Terminal.width ?? Terminal.standardWidth)
    if chosenLimit == nil, readings.count < view.count {
      lines.append("For older ones add --all.".styled(.dim))
    }
    try Terminal.print(lines)
  }

  func printCSV() throws {
    let readings = try Connection().ask(query(limit: chosenLimit))
    try Terminal.write(Array(Export.csv(of: readings).utf8))
  }

  private func printPeriods(of kind: String, by unit: CalendarUnit, _ connection: Connection) throws
  {
    let query = TypedQuery.periods(
      ofKind: kind, by: unit, from: days.first, to: days.last, limit: chosenLimit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let periods = try connection.ask(query)
    guard !periods.isEmpty else { return try Terminal.say(emptyNotice(for: kind, connection)) }
    try Terminal.print(MeasuredPeriodTable(periods: periods, unit: unit).lines)
  }

  private func query(limit: Int?) -> TypedQuery<[Reading]> {
    .measurements(of: kind, from: days.first, to: days.last, limit: limit)
  }

  private func kinds(_ connection: Connection) throws -> [KindSummary] {
    try connection.ask(TypedQuery("measurement.kinds"))
  }

  private func printKinds(_ connection: Connection) throws {
    guard !days.isNarrowed else {
      throw UsageError("A range goes with a kind, as in \"ctl measure water last week\".")
    }
    let kinds = try kinds(connection)
    guard !kinds.isEmpty else {
      return try Terminal.say(
        "Nothing is measured yet. Try \"ctl weight 81.4\" or \"ctl measure water 250ml\".")
    }
    var table = Table([.left("Kind"), .right("Readings"), .right("Latest"), .left("When")])
    let display = try connection.ask(.display)
    let wording = display.wording(at: .now, in: .system)
    for kind in kinds {
      let latest = kind.latest
      let value = latest.amount.text(in: display.unit(of: latest.kind))
      table.add([latest.kind, String(kind.count), value, wording.time(latest.local)])
    }
    try Terminal.print(table.lines)
  }

  private func emptyNotice(for kind: String, _ connection: Connection) throws -> String {
    let names = try kinds(connection).map { $0.latest.kind.lowercased() }
    if names.contains(kind.lowercased()) {
      return "There is no reading of \(kind.quoted)\(days.phrase)."
    }
    let example =
      Quantity(named: kind) == .weight ? "weight 81.4" : "measure \(kind.sanitized.shellWord) VALUE"
    let advice =
      names.suggestion(for: kind).nonEmpty
      ?? " \"ctl \(example)\" adds one, and \"ctl import\" brings in old ones."
    return "There is no reading of \(kind.quoted) yet.\(advice)"
  }
}
