import Core

/// Readings in characters: a dot for each day, and a line for their trend.
struct TrendChart {
  private enum Mark: String {
    case nothing = " "
    case value = "·"
    case trend = "•"
    /// These two are outliers beyond the axis.
    case above = "↑"
    case below = "↓"

    var text: String { rawValue.styled(self == .trend ? .green : .plain) }
  }

  private static let widestChart: Int = 100
  /// About how many rows the plot has. Each mark of the axis is on one.
  private static let rowCount: Int = 10
  /// As wide as `28 Dec 2026` and two spaces.
  private static let labelWidth: Int = 13

  let trend: Trend
  let days: ClosedRange<Day>
  let width: Int

  var lines: [String] {
    let axis = trend.axis
    let labels = axis.marks.map(trend.label)
    let margin = labels.map(\.width).max() ?? 0
    let columnCount = max(min(width, Self.widestChart) - margin - 2, 2)
    let rowsPerMark = Self.rowCount / (labels.count - 1)
    let grid = grid(axis, columnCount: columnCount, topRow: rowsPerMark * (labels.count - 1))

    let rows = grid.enumerated().reversed().map { row, marks in
      let hasLabel = row.isMultiple(of: rowsPerMark)
      let label = (hasLabel ? labels[row / rowsPerMark] : "").padded(to: margin, onLeft: true)
      let plot = marks.map(\.text).joined().withoutTrailingSpaces
      return (label + (hasLabel ? " ┤" : " │")).styled(.dim) + plot
    }
    let indent = "".padded(to: margin + 1)
    let legend = "\(Mark.value.text) each day  \(Mark.trend.text) trend"
    return rows + bottom(columnCount: columnCount).map { (indent + $0).styled(.dim) }
      + [indent + legend]
  }

  /// The bottom row comes first.
  private func grid(_ axis: ValueAxis, columnCount: Int, topRow: Int) -> [[Mark]] {
    var grid = Array(
      repeating: Array(repeating: Mark.nothing, count: columnCount), count: topRow + 1)
    func draw(_ mark: Mark, _ value: Double, in column: Int) {
      grid[Int((axis.position(of: value) * Double(topRow)).rounded())][column] = mark
    }

    for point in trend.days {
      let mark: Mark = point.value > axis.top ? .above : point.value < axis.bottom ? .below : .value
      draw(mark, point.value, in: column(of: point.day, among: columnCount))
    }
    for stretch in trend.stretches {
      // A column that stands for many days gets their mean, so that the line stays one mark thick.
      let byColumn = stretch.sortedGroups { column(of: $0.day, among: columnCount) }
      let points = byColumn.compactMap { column, days in
        days.map(\.value).mean.map { (column: column, value: $0) }
      }
      for (point, next) in zip(points, points.dropFirst() + points.suffix(1)) {
        let distance = max(next.column - point.column, 1)
        for step in 0..<distance {
          let value = point.value + (next.value - point.value) * Double(step) / Double(distance)
          draw(.trend, value, in: point.column + step)
        }
      }
    }
    return grid
  }

  private func bottom(columnCount: Int) -> [String] {
    var rule = Array(repeating: "─", count: columnCount)
    var names = ""
    for label in TimeAxis(days: days).labels(atMost: max(columnCount / Self.labelWidth + 1, 1)) {
      let column = column(of: label.day, among: columnCount)
      let start = min(column, columnCount - label.text.width)
      guard start >= (names.isEmpty ? 0 : names.width + 1) else { continue }
      rule[column] = "┬"
      names = names.padded(to: start) + label.text
    }
    return ["└" + rule.joined(), " " + names]
  }

  private func column(of day: Day, among count: Int) -> Int {
    Int((TimeAxis(days: days).position(of: day) * Double(count - 1)).rounded())
  }
}
