import Core

/// The text that the trale app exports: comments, `#Date weight[kg]`, and a line for each reading.
struct TraleFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard let titles = file.opening.lines.lazy.compactMap(Self.titles).first else { return nil }

    var rows: [Table.Row] = []
    for (number, line) in zip(1..., file.text.lines) where !line.trimmed.hasPrefix("#") {
      let words = line.words
      guard let weight = words.last else { continue }
      let cells = [words.dropLast().joined(separator: " "), weight]
      rows.append(Table.Row(place: "line \(number)", cells: cells))
    }
    return try Import(readingsIn: Table(titles: titles, rows: rows), as: .trale, file.options)
  }

  private static func titles(in line: String) -> [String]? {
    guard let words = line.trimmed.after("#")?.words else { return nil }
    let isHeader = words.map(\.looseName) == ["date", "weightkg"]
    return isHeader ? words : nil
  }
}
