import Core

/// The files that people try in place of an export that Vigil reads.
///
/// Each is refused by its name, with the way to a file that can be read.
struct UnreadFormat: ImportFormat {
  static let useTaskExport: String = "Use \"task export\", as in \"task export | ctl import -\"."

  /// Tables, by the titles that only they have.
  private static let tables: KeyValuePairs<Set<String>, String> = [
    ["uuid", "timezoneidentifier", "text"]:
      "This is Day One's CSV export, which Vigil does not read. Export the journal as JSON.",
    ["activitytype", "favorite", "title"]: """
    This is Garmin Connect's list of activities, which Vigil does not read. Its weights are \
    exported from the Weight report.
    """,
  ]

  func read(_ file: ImportFile) throws -> Import? {
    if let reason = reasonToRefuse(file.opening) { throw Refusal.invalid(reason) }
    for (titles, reason) in Self.tables {
      let table = try file.csv { titles.isSubset(of: $0.titles.map(\.text.looseName)) }
      if table != nil { throw Refusal.invalid(reason) }
    }
    return nil
  }

  private func reasonToRefuse(_ opening: String) -> String? {
    if opening.hasPrefix("gAAAAA") {
      return """
        This is an encrypted jrnl journal. Have jrnl decrypt it, \
        as in "jrnl --format txt | ctl import -".
        """
    }
    if isTaskwarriorData(opening) {
      return "This is one of Taskwarrior's own data files. \(Self.useTaskExport)"
    }
    if let interval = opening.after("inc ")?.words.first, WrittenTime.isDate(interval) {
      return """
        This is one of timewarrior's own data files. Use "timew export", \
        as in "timew export | ctl import --timer track -", or with --tag fast for fasts.
        """
    }
    if Timesheet.Grouping.allCases.contains(where: {
      opening.lines.first == Export.timesheetHeader(by: $0).joined(separator: ",")
    }) {
      return "This is a timesheet, which has only totals. To move the runs, use \"ctl export\"."
    }
    if opening.hasPrefix("Date:\t") {
      return "This is Day One's plain text, which Vigil does not read. Export the journal as JSON."
    }
    if opening.hasPrefix("<"), opening.contains("<ClinicalDocument") {
      return "This is Apple Health's export_cda.xml. Import export.xml, from the same folder."
    }
    if opening.hasPrefix("<?xml") || opening.lowercased().hasPrefix("<!doctype") {
      return """
        This is XML or HTML. Of those, Vigil reads only Apple Health's export.xml. Export the data \
        as CSV or JSON.
        """
    }
    return nil
  }

  /// A task is `[name:"value" …]` there. The undo file has a line with a time above each.
  private func isTaskwarriorData(_ opening: String) -> Bool {
    let lines = opening.lines
    let isUndoFile = opening.hasPrefix("time ") && lines.count > 1
    let task = isUndoFile ? lines[1].after("new ") ?? lines[1].after("old ") : lines.first
    guard let (name, rest) = task?.after("[")?.halves(at: ":") else { return false }
    return rest.hasPrefix("\"") && name.utf8.first?.isLetter == true && name.words.count == 1
  }
}
