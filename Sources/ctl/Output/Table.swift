import Core

/// Columns that line up. Cells are sanitized here, and the widest column gives way to a narrow terminal.
struct Table {
  private let rightAligned: Set<Int>
  private var rows: [(cells: [String], style: Terminal.Style?)] = []

  init(_ titles: [String], rightAligned: Set<Int> = []) {
    self.rightAligned = rightAligned
    add(titles, style: .bold)
  }

  mutating func add(_ cells: [String], style: Terminal.Style? = nil) {
    rows.append((cells.map(\.sanitized), style))
  }

  var lines: [String] {
    // A column that has only its title is left out.
    var widths = rows[0].cells.indices.map { column in
      rows.dropFirst().allSatisfy { $0.cells[column].isEmpty }
        ? 0 : min(rows.map { $0.cells[column].width }.max() ?? 0, 300)
    }
    let shown = widths.indices.filter { widths[$0] > 0 }
    let room = Terminal.width ?? .max
    while widths.reduce(0, +) + 2 * (shown.count - 1) > room,
      let widest = shown.max(by: { (widths[$0], $0) < (widths[$1], $1) }), widths[widest] > 4
    {
      // Dates and numbers come first and are worth more whole than the text after them.
      widths[shown.last.flatMap { widths[$0] > 10 && widths[widest] <= 20 ? $0 : nil } ?? widest] -=
        1
    }
    return rows.map { cells, style in
      let line = shown.map {
        cells[$0].cut(to: widths[$0]).padded(to: widths[$0], onLeft: rightAligned.contains($0))
      }
      .joined(separator: "  ")
      return String(
        decoding: Array(line.utf8).dropLast(
          line.utf8.reversed().prefix { $0 == .ascii(" ") }.count), as: UTF8.self
      ).styled(style)
    }
  }
}
