import Core

/// The readings of one kind: a line that sums them up, a chart, and a table of the latest.
struct MeasurementView {
  /// The most outliers that are named by their numbers.
  private static let namedOutlierLimit: Int = 10

  let kind: String
  /// It has at least one day.
  let trend: Trend
  /// Those for the table, oldest first.
  let readings: [Reading]
  let wording: Wording
  let days: ChosenDays

  /// How many readings the chart has.
  var count: Int { trend.days.map(\.count).reduce(0, +) }

  func lines(width: Int) -> [String] {
    var lines = headline.wrapped(to: width)
    if trend.days.count > 1, let range = chartedDays {
      lines += [""] + TrendChart(trend: trend, days: range, width: width).lines
    }
    if !readings.isEmpty { lines += [""] + table.lines }
    return lines + outlierNote.flatMap { $0.wrapped(to: width) }.map { $0.styled(.dim) }
  }

  private var addsUp: Bool { Quantity(named: kind)?.addsUpByDay ?? false }

  /// The range that was asked for, as far as it has come, or else the one that has readings.
  private var chartedDays: ClosedRange<Day>? {
    guard let first = trend.days.first?.day, let last = trend.days.last?.day else { return nil }
    let end = days.last.map { max(min($0, wording.today), last) } ?? last
    return (days.first ?? first)...end
  }

  private var headline: String {
    var text = "\(kind.sanitized.sentenceCased)\(days.phrase): \(count.counted("reading"))."
    if addsUp, let day = trend.days.last {
      let total = Amount(day.value, unit: trend.unit).roughText
      text += " \(wording.day(day.day).sentenceCased): \(total) in all."
    } else if let latest = readings.last {
      text += " Latest: \(latest.amount.text(in: trend.unit)), \(wording.day(latest.local.day))."
    }

    guard let change = trend.change else { return text }
    let latest = Amount(change.latest, unit: trend.unit).roughText
    let earlier = Amount(change.earlier, unit: trend.unit).roughText
    text += " Trend: \(latest), from \(earlier) on \(change.from)."
    guard let perWeek = change.perWeek else { return text }
    return text + " That is \(Amount(perWeek, unit: trend.unit).perWeekText)."
  }

  private var table: Table {
    let points = Dictionary(uniqueKeysWithValues: trend.days.map { ($0.day, $0) })
    var table = Table([
      .right("#"), .left("When"), .right(kind.sanitized.sentenceCased), .left(""),
      .right("As given"),
      .right(addsUp ? "Day's total" : "Trend"), .text("Note"),
    ])
    for (position, reading) in readings.enumerated() {
      let shown = reading.amount.text(in: trend.unit)
      let day = reading.local.day
      let isLastOfDay = readings.dropFirst(position + 1).first?.local.day != day
      let ofDay = isLastOfDay ? (addsUp ? points[day]?.value : points[day]?.trend) : nil
      table.add([
        String(reading.number),
        wording.stamp(reading.local),
        shown,
        trend.outliers.contains(reading.number) ? "?" : "",
        shown == reading.amount.text ? "" : reading.amount.text,
        ofDay.map { Amount($0, unit: trend.unit).roughText } ?? "",
        reading.note ?? "",
      ])
    }
    return table
  }

  private var outlierNote: [String] {
    guard !trend.outliers.isEmpty else { return [] }
    var names = trend.outliers.suffix(Self.namedOutlierLimit).map { "#\($0)" }
    if trend.outliers.count > names.count {
      names.append("\(trend.outliers.count - names.count) earlier")
    }
    return ["Far from the others, and left out of the trend: \(names.listed("and"))."]
  }
}
