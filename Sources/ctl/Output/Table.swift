import Core

/// Columns that line up.
///
/// Cells are sanitized here, so they may hold users' text. A column that is empty below its title
/// is left out, and in a narrow terminal the widest columns are cut, or wrapped if they hold prose.
struct Table {
  struct Column {
    fileprivate let title: String
    fileprivate let isRightAligned: Bool
    fileprivate var wraps: Bool = false

    static func left(_ title: String) -> Column {
      Column(title: title, isRightAligned: false)
    }

    /// A column of prose, which goes on in further lines if there is too little room.
    static func text(_ title: String) -> Column {
      Column(title: title, isRightAligned: false, wraps: true)
    }

    static func right(_ title: String) -> Column {
      Column(title: title, isRightAligned: true)
    }
  }

  private struct Row {
    let cells: [String]
    let style: Style
  }

  private static let gap: String = "  "
  /// One long note must not pad every other row without end.
  static let widestColumn: Int = 300
  /// A column of text has at least this much room, or else all that its texts need.
  private static let narrowestText = 20
  /// No column is cut to less, even if the table then does not fit.
  private static let narrowestColumn: Int = 4
  /// A column up to this wide may well hold a date, a time and its UTC offset.
  private static let widthOfDates = "2026-03-01 12:00 pm +01:00".width
  /// The last column gives way to dates only while it is wider than this.
  private static let readableWidth: Int = 10
  /// One long text must not push the other rows off the screen.
  private static let mostLinesInCell: Int = 4

  private let columns: [Column]
  private var rows: [Row] = []

  init(_ columns: [Column]) {
    self.columns = columns
  }

  /// Adds a row, which has a cell for each column.
  mutating func add(_ cells: [String], style: Style = .plain) {
    rows.append(Row(cells: cells.map(\.sanitized), style: style))
  }

  /// Whether the terminal has room for it, if the column with these texts is narrowed but readable.
  func fitsTerminal(narrowing texts: [String]) -> Bool {
    let widest = texts.map(\.width).max() ?? 0
    let squeezable = max(0, min(widest, Self.widestColumn) - Self.narrowestText)
    return naturalWidth - squeezable <= Terminal.width ?? .max
  }

  /// How wide it is with nothing cut or wrapped.
  var naturalWidth: Int {
    let widths = shownColumns.map(naturalWidth(of:))
    return widths.reduce(0, +) + Self.gap.width * (widths.count - 1)
  }

  private var shownColumns: [Int] {
    columns.indices.filter { column in
      rows.contains { row in !row.cells[column].isEmpty }
    }
  }

  var lines: [String] {
    let shown = shownColumns
    let widths = Self.fitting(shown.map(naturalWidth(of:)), into: Terminal.width ?? .max)
    let titles = Row(cells: columns.map(\.title), style: .bold)
    return ([titles] + rows).flatMap { row in lines(of: row, columns: shown, widths: widths) }
  }

  private func lines(of row: Row, columns shown: [Int], widths: [Int]) -> [String] {
    let cells = zip(shown, widths).map { column, width in
      Self.lines(ofCell: row.cells[column], in: columns[column], width: width)
    }
    let height = cells.map(\.count).max() ?? 0
    return (0..<height).map { index in
      let parts = zip(cells, widths).map { cell, width in
        index < cell.count ? cell[index] : "".padded(to: width)
      }
      return parts.joined(separator: Self.gap).withoutTrailingSpaces.styled(row.style)
    }
  }

  private static func lines(ofCell text: String, in column: Column, width: Int) -> [String] {
    var lines = [text]
    if column.wraps, width > readableWidth, text.width > width {
      lines = text.wrapped(to: width)
    }
    if lines.count > mostLinesInCell {
      let rest = lines.dropFirst(mostLinesInCell - 1).prefix(2).joined(separator: " ")
      lines = lines.prefix(mostLinesInCell - 1) + [rest]
    }
    return lines.map { $0.cut(to: width).padded(to: width, onLeft: column.isRightAligned) }
  }

  private func naturalWidth(of column: Int) -> Int {
    var width = columns[column].title.width
    for row in rows {
      width = max(width, row.cells[column].width)
    }
    return min(width, Self.widestColumn)
  }

  private static func fitting(_ naturalWidths: [Int], into room: Int) -> [Int] {
    var widths = naturalWidths
    let gaps = gap.width * (widths.count - 1)
    while widths.reduce(0, +) + gaps > room, let column = columnToNarrow(widths) {
      widths[column] -= 1
    }
    return widths
  }

  private static func columnToNarrow(_ widths: [Int]) -> Int? {
    guard let widest = widths.max(), widest > narrowestColumn else { return nil }
    // Dates and numbers come first, and are worth more whole than the text after them.
    let last = widths.count - 1
    if widest <= widthOfDates, widths[last] > readableWidth { return last }
    return widths.lastIndex(of: widest)
  }
}
