import Core
import Harness
import Posix

/// A page of the manual, whose `console` blocks show commands with their output.
///
/// The commands run from top to bottom in one new store, in a terminal. Comments in the page, which
/// readers do not see, prepare for them:
///
///     <!-- setup: COMMANDS -->      runs a script, which may take several lines
///     <!-- zone: Europe/Berlin -->  is for a page whose output is the same at any time
///     <!-- without the daemon -->   stops the daemon
///     <!-- new store -->            begins a part that runs like a page of its own
///
/// Without a zone, a page begins at 09:00, and its times and dates may differ from run to run.
struct ManualPage {
  private static let columns = 80
  private static let localTime = 9 * Length.hour
  /// What the manual shows in place of the sandbox's folder.
  private static let home = "/home/me"
  private static let newStore = "<!-- new store -->"

  let text: String

  /// The paths of the pages in a folder and below it.
  static func all(in folder: String = "docs") throws -> [String] {
    let paths = try Files.list(Project.root + "/" + folder).map { name in folder + "/" + name }
    let subfolders = try paths.filter { try Files.status(Project.root + "/" + $0)?.kind == .folder }
    return try paths.filter { $0.hasSuffix(".md") } + subfolders.flatMap(all(in:))
  }

  static func allWithExamples() throws -> [String] {
    try all().filter { path in try Project.text(path).contains("```console") }
  }

  /// The page with what its commands print now. A block that says the same stays as it is.
  func withCurrentOutput() throws -> String {
    let parts = text.split(separator: Self.newStore).map { ManualPage(text: String($0)) }
    return try parts.map { try $0.runInOneStore() }.joined(separator: Self.newStore)
  }

  private func runInOneStore() throws -> String {
    let sandbox = try makeSandbox()
    let steps = #/(?s)<!-- (?<comment>.*?)-->|```console\n(?<block>.*?)```/#
    return try text.replacing(steps) { step in
      guard let block = step.block else {
        try follow(step.comment ?? "", in: sandbox)
        return step.0
      }
      let commands = block.lines.compactMap { $0.after("$ ") }
      let transcript = try commands.map { try Self.transcript(of: $0, in: sandbox) }.joined()
      let saysTheSame = try essence(of: transcript) == essence(of: String(block))
      return saysTheSame ? step.0 : "```console\n\(transcript)```"
    }
  }

  private var zone: String? {
    text.firstMatch(of: #/<!-- zone: (\S+) -->/#).map { String($0.1) }
  }

  private func makeSandbox() throws -> Sandbox {
    let sandbox = try Sandbox(starts: false)
    sandbox.environment["TZ"] = zone ?? Self.zoneOfLocalTime
    sandbox.environment["NO_COLOR"] = "1"
    sandbox.environment["SHELL"] = "/bin/bash"
    sandbox.environment["FIXTURES"] = Project.root + "/Tests/Fixtures"
    try sandbox.start()
    return sandbox
  }

  /// A zone in which it is ``localTime`` now, so that "today" and "yesterday" always fall alike.
  private static var zoneOfLocalTime: String {
    let utcTime = Instant.now.seconds % Day.length
    let minutesWest = utcTime / Length.minute - localTime / Length.minute
    return "LOC" + Zone.text(offset: minutesWest * Length.minute)
  }

  private func follow(_ comment: Substring, in sandbox: Sandbox) throws {
    if let script = comment.after("setup:") { try sandbox.shell(script) }
    if comment.trimmed == "without the daemon" { try sandbox.daemon.stop() }
  }

  private static func transcript(of command: String, in sandbox: Sandbox) throws -> String {
    let inTerminal = ["script", "--quiet", "--command", "stty cols \(columns) rows 50; \(command)"]
    let screen = try sandbox.run(inTerminal + ["/dev/null"]).output
    let progress = #/[^\r\n]*\r\e\[K/#
    let output = screen.replacing(progress, with: "").replacing("\r\n", with: "\n")
    return "$ \(command)\n" + output.replacing(sandbox.root, with: home)
  }

  /// The words of a transcript, without those that may differ from run to run.
  private func essence(of transcript: String) throws -> [String] {
    guard zone == nil else { return transcript.words }
    let uuid = #"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"#
    // The examples' own data is all from 2025. A backup's date has the store's id after it.
    let date = #"\b(?!2025)\d{4}-\d\d-\d\d(-[0-9a-f]{8})?|\d{8}T\d{6}Z"#
    let weekday = #"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b"#
    let dayAndMonth = #"\b\d+ (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)( (?!2025)\d{4})?\b"#
    let time = #"\d+:\d\d(:\d\d)?"#
    let length = #"\b(\d+[hms])+\b"#
    let changing = [uuid, date, weekday, dayAndMonth, time, length].joined(separator: "|")
    // A timer that was started by the command before has run for a while only on a busy machine.
    let steady = transcript.replacing(#/,\s(\d+m)?\d+s\selapsed/#, with: "")
    return steady.replacing(try Regex(changing).wordBoundaryKind(.simple), with: "…").words
  }
}
