import Client
import Core
import Formats

/// What reading a file and storing its records came to, for a person or for a script.
struct ImportReport {
  /// More would push the totals off the screen.
  private static let listedRemarkLimit: Int = 10

  /// What became of the rows of one kind, or of all.
  private struct Counts {
    var added: Int = 0
    /// Those that matched a record in the store.
    var matched: Int = 0
    /// Those that repeat an earlier row of the file.
    var repeated: Int = 0
    var skipped: Int = 0
    var overlaps: Int = 0

    var json: JSON {
      [
        "added": added.json, "duplicates": (matched + repeated).json, "skipped": skipped.json,
        "overlaps": overlaps.json,
      ]
    }

    func parts(isDryRun: Bool) -> [String] {
      var parts = [isDryRun ? "\(added) would be added" : "\(added) added"]
      parts.append("\(matched) already there")
      if repeated > 0 { parts.append("\(repeated) repeated in the file") }
      return parts + ["\(skipped) skipped"]
    }
  }

  /// The parts of the state that are counted, with what people call them.
  private static let kindNames: KeyValuePairs<String, String> = [
    "history": "Fasts", "todos": "To-dos", "entries": "Journal entries",
    "measurements": "Measurements",
    "plan": "Changes to the plan",
    "restDays": "Rest dates",
  ]
  /// More rows than this that were skipped for one reason share a line.
  private static let mostRowsForOneReason: Int = 5

  private let file: Import
  /// The daemon's result as it came, so that a script also gets what a later daemon adds.
  private let result: JSON
  private let summary: Client.ImportSummary
  private let isDryRun: Bool
  /// On how the records met the store. Those on the file's own rows are in `file`.
  private var storeRemarks: [String]

  init(file: Import, result: JSON, isDryRun: Bool, wasGoalGiven: Bool) throws {
    self.file = file
    self.result = result
    self.isDryRun = isDryRun
    summary = try Client.ImportSummary(json: result)
    storeRemarks = summary.remarks
    if wasGoalGiven, summary.duplicates > 0 {
      storeRemarks.append("--goal does not change fasts that are already there.")
    }
  }

  var json: JSON {
    let kinds = JSONObject(countsByKind.map { ($0.kind, $0.counts.json) })
    return
      result
      .with("duplicates", total.json["duplicates"])
      .with("kinds", .object(kinds))
      .with("format", file.format.json)
      .with("skipped", file.skipped.count.json)
      .with("skippedRows", file.skipped.json)
      .with("remarks", (file.remarks + storeRemarks).json)
      .with("notes", (skippedLines + omissionLines + notes(listing: .max)).json)
      .with("dryRun", isDryRun.json)
  }

  func lines(listingMatches listsMatches: Bool) -> [String] {
    let counts = total.parts(isDryRun: isDryRun) + ["\(summary.overlaps.counted("overlap")) kept"]
    var lines = ["Read as \(file.format): \(counts.joined(separator: ", "))."]
    lines += kindLines + skippedLines + omissionLines + overlapLines
    lines += notes(listing: Self.listedRemarkLimit).map { "Note: \($0)" }
    if listsMatches { lines += summary.matches.map(line) }
    if isDryRun, !file.isFailure {
      lines.append("Nothing was changed. Run it again without --dry-run to import.")
    }
    return lines.map(\.sanitized)
  }

  // MARK: Counts

  private var total: Counts {
    Counts(
      added: summary.added, matched: summary.duplicates, repeated: file.repeats.values.reduce(0, +),
      skipped: file.skippedRows.count, overlaps: summary.overlaps)
  }

  /// Only the kinds that the file has.
  private var countsByKind: [(kind: String, name: String, counts: Counts)] {
    Self.kindNames.compactMap { kind, name in
      let merged = result["kinds"][kind]
      let skipped = file.skippedRows.count { $0.kind == kind }
      guard !merged.isNull || skipped > 0 else { return nil }
      let counts = Counts(
        added: merged["added"].int ?? 0, matched: merged["duplicates"].int ?? 0,
        repeated: file.repeats[kind] ?? 0, skipped: skipped,
        overlaps: kind == Fast.kind ? summary.overlaps : 0)
      return (kind, name, counts)
    }
  }

  private var kindLines: [String] {
    let kinds = countsByKind
    // The first line has the counts of a single kind, but not which kind that is.
    guard kinds.count > 1 || summary.added > 0 else { return [] }
    return kinds.map { kind, name, counts in
      let parts = counts.parts(isDryRun: isDryRun)
      return
        "  \(title(of: kind) ?? name): \((kinds.count > 1 ? parts : [parts[0]]).joined(separator: ", "))."
    }
  }

  /// A truer name for a kind's records than its usual one, if this file has one.
  private func title(of kind: String) -> String? {
    if kind == Fast.kind {
      return file.rows.contains { $0.record(as: Fast.self)?.isFast == false } ? "History" : nil
    }
    guard kind == Reading.kind else { return nil }
    let names = Set(file.rows.compactMap { $0.record(as: Reading.self)?.kind })
    return names.isEmpty ? nil : "Measurements of " + names.sorted().listed("and").shortened(to: 60)
  }

  // MARK: The account

  private var skippedLines: [String] {
    let rowsByReason = Dictionary(grouping: file.skippedRows, by: \.reason)
    var grouped: Set<String> = []
    return file.skippedRows.compactMap { row in
      let alike = rowsByReason[row.reason] ?? []
      guard alike.count > Self.mostRowsForOneReason else {
        return "Skipped \(row.place): \(row.reason)"
      }
      guard grouped.insert(row.reason).inserted else { return nil }
      return "Skipped \(row.place) and \(alike.count - 1) more like it: \(row.reason)"
    }
  }

  private var omissionLines: [String] {
    file.omissions.map { "Not imported: \($0)" }
  }

  private var overlapLines: [String] {
    let unlisted = summary.overlaps - summary.overlapping.count
    let lines = summary.overlapping.map { "Overlap: \($0)." }
    return unlisted > 0 ? lines + ["\(unlisted) more overlaps are not listed."] : lines
  }

  /// `limit` is for the remarks on single rows of the file.
  private func notes(listing limit: Int) -> [String] {
    var notes = file.guesses + file.remarks.prefix(limit)
    if file.remarks.count > limit {
      notes.append(
        "\(file.remarks.count - limit) more on single rows are not listed. --json has all.")
    }
    notes += storeRemarks
    if total.repeated > 0 {
      notes.append(
        "\(total.repeated.counted("row repeats", "rows repeat")) an earlier one of the file. Each record counts once."
      )
    }
    if let differing = result["differing"].int, differing > 0 {
      notes.append(
        """
        Of those already there, \(differing.counted("differs", "differ")) from the file. What is here \
        stays as it is, and --matches shows both.
        """)
    }
    return notes
  }

  private func line(for match: Client.ImportSummary.Match) -> String {
    let line = "Already there: \(match.incoming) is #\(match.number)"
    guard match.differs else { return line + "." }
    return line + (match.label == match.incoming ? ", which differs." : ", here \(match.label).")
  }
}
