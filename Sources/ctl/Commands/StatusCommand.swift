import Client
import Core

struct StatusCommand: Subcommand {
  static let name: String = "status"
  static let operands: Operands = .one("[NAME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [.timer, .json]
  static let summary: String = "Shows how the fast or another timer stands."
  static let examples: [String] = ["ctl status", "ctl status --json | jq .remaining"]

  private let timer: String
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    timer = try arguments.namedTimer() ?? GoalTimer.fast
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let query = TypedQuery.status(of: timer)
    let connection = try Connection()
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let report = try connection.ask(query)
    let wording = try connection.wording()
    let view = TimerView(status: report.status, wording: wording)
    var lines = [view.headline]
    lines += view.facts(withSeconds: view.isShort)
    for other in report.others {
      let elapsed = Length.span(other.elapsed(at: wording.now))
      let goal = Length.text(other.goal)
      lines.append("Also \(other.phase.rawValue): \(other.name.sanitized), \(elapsed) of \(goal)")
    }
    if let stopwatch = report.stopwatch, timer != GoalTimer.track {
      lines.append(stopwatch.trackingSentence(wording))
    }
    try Terminal.print(lines)
  }
}
