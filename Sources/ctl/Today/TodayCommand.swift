import Client
import Core
import Host

struct TodayCommand: Subcommand {
  static let name: String = "today"
  static let options: [Option] = [.json]
  static let summary: String =
    "Shows the day: the fast, timers, what is due, weight, water and weather."
  static let details: String = "It is what ctl does by itself."
  static let examples: [String] = ["ctl", "ctl today --json | jq '.due | length'"]

  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    guard !printsJSON else {
      return try connection.printValue(for: TypedQuery.today(limit: nil).request)
    }
    try Terminal.print(Self.lines(for: connection.ask(.today(limit: TodaySections.mostTodos))))
  }

  private static func lines(for today: Today) -> [String] {
    let wording = today.display.wording(at: .now, in: .system)
    let fast = TimerView(status: today.status.status, wording: wording)
    let sections = TodaySections(today: today, wording: wording).all
    let width = Terminal.width ?? .max

    var lines = [fast.hasCurrentRun ? fast.headline : fast.idleHeadline]
    lines += fast.briefFacts(withSeconds: fast.isShort) + fast.streakFacts(today.streak)
    for section in sections {
      lines += [""] + section.map { $0.cut(to: width) }
    }
    let isNewStore = sections.isEmpty && fast.mood == .idle && today.status.lastEnd == nil
    if isNewStore { lines += ["", "\"ctl help\" lists the commands.".styled(.dim)] }
    return lines
  }
}
