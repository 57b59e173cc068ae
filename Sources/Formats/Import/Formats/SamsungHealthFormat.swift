import Core

/// One file of Samsung Health's download. A line above the header names what it is of:
///
///     com.samsung.health.weight,7000001,4
///     start_time,weight,time_offset,…
///     2025-03-03 07:10:00.000,82.4,UTC+0100,…
///
/// The file does not say that its times are in UTC, its weights in kilograms and its water in
/// millilitres, whatever the app shows.
struct SamsungHealthFormat: ImportFormat {
  private static let prefixes: [String] = ["com.samsung.health.", "com.samsung.shealth."]
  /// For each type that is read, the title of its values, and one that says what they are.
  private static let values: [String: (title: String, meaning: String)] = [
    "weight": ("weight", "weight (kg)"), "water_intake": ("amount", "water (ml)"),
  ]

  func read(_ file: ImportFile) throws -> Import? {
    guard let type = try Self.type(of: file) else { return nil }
    let value = Self.values[type]
    guard value != nil || file.options.columns[.value] != nil else {
      throw Refusal.invalid(
        """
        This is Samsung Health's file of \(type.quoted), which Vigil does not read. The weights are \
        in the file whose name begins with com.samsung.health.weight.
        """)
    }
    guard let found = try file.csv(where: { Self.has(["start_time"], in: $0) }) else {
      throw Refusal.invalid("This is a file of Samsung Health, but it has no column start_time.")
    }

    let titles = found.titles.map(Self.shortened).map { title in
      if title.looseName == "starttime" { return "start_time (UTC)" }
      if let value, title == value.title { return value.meaning }
      return title
    }
    var table = Table(titles: titles, rows: found.rows)
    table.separatorName = found.separatorName
    table.laterLines = found.laterLines
    table.isInUnmarkedUTC = true
    return try Import(readingsIn: table, as: .samsungHealth, file.options)
  }

  private static func type(of file: ImportFile) throws -> String? {
    if let named = file.opening.lines.prefix(5).lazy.compactMap(type).first { return named }
    // A spreadsheet's user may have removed the line above the header.
    let titles = ["start_time", "weight", "time_offset", "datauuid"]
    return try file.csv { has(titles, in: $0) } == nil ? nil : "weight"
  }

  private static func has(_ titles: [String], in table: Table) -> Bool {
    Set(table.titles.map { shortened($0).looseName }).isSuperset(of: titles.map(\.looseName))
  }

  private static func type(in line: String) -> String? {
    let name = line.lowercased().drop { !$0.isLetter }.prefix { $0.isLetter || "._".contains($0) }
    return prefixes.lazy.compactMap(name.after).first
  }

  /// Some titles have the type's whole name in front.
  private static func shortened(_ title: Title) -> String {
    title.text.lowercased().split(separator: ".").last.map(String.init) ?? ""
  }
}
