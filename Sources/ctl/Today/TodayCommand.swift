import Client
import Core
import Host

struct TodayCommand: Subcommand {
  static let name: String = "today"
  static let options: [Option] = [.json]
  static let summary: String = "Shows the day: the fast, timers, what is due, weight and weather."
  static let details: String = "It is what ctl does by itself."
  static let examples: [String] = ["ctl", "ctl today --json | jq '.due | length'"]

  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let preferences = Preferences.load()
    let wording = preferences.wording(at: .now, in: .system)
    let statusQuery = TypedQuery.status(of: GoalTimer.fast)
    let status = try connection.value(for: statusQuery.request)
    let limit = printsJSON ? nil : Overview.mostTodos
    let dueByToday = TodoConditions(dueBy: wording.today)
    let due = try connection.ask(.todos(filter: .active, dueByToday, limit: limit))
    let counts = try connection.ask(.todoCounts())
    let weight = try connection.ask(.measurements(of: Quantity.weight.rawValue, limit: 1)).last
    let weather = try connection.value(for: Requests.get("/weather"))
    let sync = try connection.value(for: Requests.get("/sync"))

    if printsJSON {
      let json: JSON = [
        "day": wording.today.json, "status": status, "due": due.json, "open": counts.open.json,
        "weather": weather, "weight": weight.json, "sync": sync,
      ]
      return try Terminal.print(json)
    }
    let overview = try Overview(
      day: wording.today, status: statusQuery.read(status), dueTodos: due, counts: counts,
      weight: weight, weather: weather, sync: sync, preferences: preferences)
    try Terminal.print(Self.lines(for: overview, wording: wording))
  }

  private static func lines(for overview: Overview, wording: Wording) -> [String] {
    let fast = TimerView(status: overview.fast, wording: wording)
    let sections = OverviewSections(overview: overview, wording: wording).all
    let width = Terminal.width ?? .max

    var lines = [fast.hasCurrentRun ? fast.headline : fast.idleHeadline]
    lines += fast.briefFacts(withSeconds: fast.isShort)
    for section in sections {
      lines += [""] + section.map { $0.cut(to: width) }
    }
    let isNewStore = sections.isEmpty && fast.mood == .idle && overview.fast.lastEnd == nil
    if isNewStore { lines += ["", "\"ctl help\" lists the commands.".styled(.dim)] }
    return lines
  }
}
