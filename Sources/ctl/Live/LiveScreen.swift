import Core
import Posix

/// What `ctl live` shows: a function of the state, the time and the terminal's size.
struct LiveScreen {
  /// Wide enough for the large figures of `23:59:59`, and for the lines under them.
  private static let widestContent: Int = 68
  private static let gapBetweenKeys: String = "   "
  private static let mostMessageLines: Int = 3
  /// The keys and the message give way before the timer has fewer than these.
  private static let fewestBodyRows: Int = 2

  let state: LiveState
  let wording: Wording
  let size: TerminalSize

  private var width: Int { min(size.columns, Self.widestContent) }

  /// One for each row of the terminal, and none wider than that.
  var lines: [String] {
    let footer = Array((message + keys).prefix(max(size.rows - Self.fewestBodyRows, 0)))
    let room = size.rows - footer.count
    let body = body(rows: room)
    // The message has no say in where the body stands, so that a key does not make it jump.
    let spare = room - body.count
    let above = min(spare, max(size.rows - keys.count - body.count, 0) / 2)

    let rows = blankLines(above) + body + blankLines(spare - above) + footer
    let margin = "".padded(to: (size.columns - width) / 2)
    return rows.map { row in (margin + row.cut(to: width)).withoutTrailingSpaces }
  }

  private var keys: [StyledLine] {
    LiveKey.legends.filling(width, separator: Self.gapBetweenKeys).map { StyledLine($0, .dim) }
  }

  private var message: [StyledLine] {
    let lines = state.message?.wrappedMessage(to: width) ?? []
    return lines.prefix(Self.mostMessageLines).map { StyledLine($0, .yellow) }
  }

  /// The most generous layout that fits, or else as much as does.
  private func body(rows: Int) -> [StyledLine] {
    guard let today = state.today else {
      let lines = state.reasonForNoDay.wrappedMessage(to: width)
      return lines.prefix(rows).map { StyledLine($0) }
    }
    let fast = TimerView(status: today.status.status, wording: wording)
    let sections = TodaySections(today: today, wording: wording).all
    let factRows =
      fast.briefFacts(withSeconds: fast.timer.isActive) + fast.streakFacts(today.streak)
    let facts = factRows.map { StyledLine($0) }
    let heading = [StyledLine(title(of: fast), .bold)]
    let large = largeFigures(of: fast)
    let bar = progressBar(of: fast)

    let spacious = ([heading, large, bar + facts] + sections).filter { !$0.isEmpty }
    let layouts: [[StyledLine]] = [
      Array(spacious.joined(separator: [.blank])),
      Array(spacious.joined()),
      heading + bar + facts + sections.joined(),
    ]
    if let fitting = layouts.first(where: { $0.count <= rows }) { return fitting }

    // Whatever is cut off, the time is not.
    let timeAndTitle = [StyledLine("\(time(of: fast)) \(title(of: fast))", .bold)]
    return Array((timeAndTitle + bar + facts + sections.joined()).prefix(rows))
  }

  private func time(of fast: TimerView) -> String {
    fast.sinceLastFast ?? fast.elapsed(withSeconds: true)
  }

  private func title(of fast: TimerView) -> String {
    if fast.timer.isActive { return "Fast: \(fast.standing)" }
    return fast.sinceLastFast == nil ? "Fast: idle" : "Since the last fast"
  }

  private func largeFigures(of fast: TimerView) -> [StyledLine] {
    let lines = LargeText.lines(time(of: fast), within: width) ?? []
    return lines.map { StyledLine($0, style(of: fast)) }
  }

  private func progressBar(of fast: TimerView) -> [StyledLine] {
    guard fast.timer.isActive else { return [] }
    let percent = " \(fast.percent)%".padded(to: " 100%".width, onLeft: true)
    let bar = fast.status.bar(width: max(width - percent.width, 0), at: wording.now)
    return [StyledLine(bar + percent, style(of: fast))]
  }

  private func style(of fast: TimerView) -> Style {
    switch fast.mood {
    case .running: .blue
    case .reached: .green
    default: .dim
    }
  }

  private func blankLines(_ count: Int) -> [StyledLine] {
    Array(repeating: .blank, count: count)
  }
}
