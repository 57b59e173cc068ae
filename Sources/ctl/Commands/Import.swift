import Client
import Core
import Formats
import Host
import Posix

extension Subcommand {
  private static let dryRun: Option = Option(
    "dry-run", nil, "Shows what would happen, and changes nothing.")
  private static let goal: Option = Option("goal", "DURATION", "The goal of fasts that have none.")
  private static let fastTag: Option = Option(
    "tag", "NAME", "Which timewarrior intervals are fasts.")
  private static let dates: Option = Option(
    "dates", "ORDER", "Whether dates such as 03/04/2025 have the day or the month first.",
    choices: DateOrder.allCases.map(\.rawValue))
  private static let plainList: Option = Option(
    "format", "FORMAT", "Reads a list with no todo.txt marks as to-dos.", choices: ["todotxt"])

  static let importFile: Subcommand = Subcommand(
    name: "import", operands: "FILE",
    summary: "Adds another app's fasts, to-dos or journal, as one change.",
    details: """
      It recognises Zero (JSON and CSV), FastTrack, Sunrise, FastTimes, timewarrior, any CSV with start and end columns, \
      todo.txt, Taskwarrior, jrnl and Vigil's own exports. Local times are read in your zone. Importing again adds \
      nothing, and undo takes an import back. FILE may be - for standard input.
      """,
    options: [dryRun, goal, fastTag, dates, plainList, .json],
    examples: [
      "ctl import --dry-run biodata.json", "timew export | ctl import --tag fast --goal 16h -",
    ]
  ) { invocation in
    let path =
      try invocation.operands.first ?! UsageError("Name a file, as in \"ctl import fasts.csv\".")
    var options = Import.Options(now: .now, zone: .system)
    options.goal = try invocation.read(goal, Length.goal)
    (options.tag, options.dateOrder, options.isTodoList) = (
      invocation[fastTag], invocation[dates].flatMap(DateOrder.init), invocation.has(plainList)
    )
    defer { Terminal.progress("") }
    Terminal.progress("Reading…")
    let file = try Refusal.naming(path) {
      try Import(
        String(
          file: path == "-"
            ? Descriptor.input.readAll(limit: Limit.importedFile)
            : Files.read(path, limit: Limit.importedFile)),
        options)
    }
    let connection = try Connection()
    try Archive.parts(file.rows, size: 1 << 20) { records, done in
      try connection.request(Command("import", ["records": records, "more": true]).json)
      Terminal.progress(
        done < file.rows.count ? "Sending: \(done) of \(file.rows.count)" : "Storing…")
    }
    let result = try connection.request(
      Command("import", ["dryRun": invocation.has(dryRun).json]).json, patience: 600_000)["result"]
    Terminal.progress("")
    var remarks = try file.remarks + [String](json: result["remarks"])
    if options.goal != nil, result["duplicates"] != 0 {
      remarks.append("--goal does not change fasts that are already there.")
    }
    if invocation.has(.json) {
      let facts: KeyValuePairs<String, JSON> = [
        "format": file.format.json, "skipped": file.skipped.count.json,
        "skippedRows": file.skipped.json,
        "remarks": remarks.json,
        "dryRun": invocation.has(dryRun).json,
      ]
      try Terminal.print(facts.reduce(result) { $0.with($1.key, $1.value) })
    } else {
      try Terminal.print(
        report(file, result, remarks, isDryRun: invocation.has(dryRun)).map(\.sanitized))
    }
  }

  private static func report(_ file: Import, _ result: JSON, _ remarks: [String], isDryRun: Bool)
    throws -> [String]
  {
    let (overlaps, listed) = (
      try Int(json: result["overlaps"]), try [String](json: result["overlapping"])
    )
    let counts =
      "\(result["added"]) \(isDryRun ? "would be added" : "added"), \(result["duplicates"]) already there, \(file.skipped.count) skipped, \(overlaps.counted("overlap")) kept."
    return ["Read as \(file.format): \(counts)"] + file.skipped.map { "Skipped \($0)" }
      + listed.map { "Overlap: \($0)." }
      + (overlaps > listed.count
        ? ["\(overlaps - listed.count) more overlaps are not listed."] : [])
      + remarks.map { "Note: \($0)" }
      + (isDryRun ? ["Nothing was changed. Run it again without --dry-run to import."] : [])
  }
}
