import Client
import Core
import Formats

/// What reading a file and storing its records came to, for a person or for a script.
struct ImportReport {
  private let file: Import
  /// The daemon's result as it came, so that a script also gets what a later daemon adds.
  private let result: JSON
  private let summary: Client.ImportSummary
  private let isDryRun: Bool
  private var remarks: [String]

  init(file: Import, result: JSON, isDryRun: Bool, wasGoalGiven: Bool) throws {
    self.file = file
    self.result = result
    self.isDryRun = isDryRun
    summary = try Client.ImportSummary(json: result)
    remarks = file.remarks + summary.remarks
    if wasGoalGiven, summary.duplicates > 0 {
      remarks.append("--goal does not change fasts that are already there.")
    }
  }

  var json: JSON {
    result
      .with("format", file.format.json)
      .with("skipped", file.skipped.count.json)
      .with("skippedRows", file.skipped.json)
      .with("remarks", remarks.json)
      .with("dryRun", isDryRun.json)
  }

  var lines: [String] {
    let counts = [
      isDryRun ? "\(summary.added) would be added" : "\(summary.added) added",
      "\(summary.duplicates) already there",
      "\(file.skipped.count) skipped",
      "\(summary.overlaps.counted("overlap")) kept",
    ]
    var lines = ["Read as \(file.format): \(counts.joined(separator: ", "))."]
    lines += file.skipped.map { "Skipped \($0)" }
    lines += summary.overlapping.map { "Overlap: \($0)." }
    let unlisted = summary.overlaps - summary.overlapping.count
    if unlisted > 0 {
      lines.append("\(unlisted) more overlaps are not listed.")
    }
    lines += remarks.map { "Note: \($0)" }
    if isDryRun {
      lines.append("Nothing was changed. Run it again without --dry-run to import.")
    }
    return lines.map(\.sanitized)
  }
}
