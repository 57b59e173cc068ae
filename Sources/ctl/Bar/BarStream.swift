import Client
import Core
import Host
import Posix

/// Prints a bar's line, and sleeps until the store, the clock or the zone gives it another.
///
/// It never polls while all is well. A watch tells of changes to the store, and a timer is set to
/// the second at which the line will next differ. It ends when the bar closes its output.
final class BarStream {
  /// What can end the sleep, besides the watch.
  private enum Source: CaseIterable {
    case closedOutput
    case clicks
    case zone
    case alarm
  }

  /// How soon to fetch again if that failed although the watch is up.
  private static let retryDelay: Duration = .seconds(1)
  /// How many waiting changes one fetch may stand for, so that a flood cannot freeze the bar.
  private static let mostChangesPerFetch: Int = 1000
  /// i3bar's protocol is this header, and then an array that never ends.
  private static let i3barOpening: [String] = ["{\"version\":1,\"click_events\":true}", "["]

  private let bar: Bar
  private let feed: Feed
  private let clock: DisplayClock
  private var clicks: ClickReader = ClickReader()
  private var redraw: TmuxRedraw?
  private var lastPrinted: String?
  private var isWatching: Bool = true

  init(_ bar: Bar) throws {
    self.bar = bar
    feed = Feed(bar.pointer, wantsContent: false)
    clock = try DisplayClock()
    redraw = bar.style == .tmux ? TmuxRedraw() : nil
  }

  /// Without a watch there is no need to try, since the feed says when the daemon is back.
  private var needsRetry: Bool { bar.isOffline && isWatching }

  func run() throws {
    if bar.style == .i3bar { try Terminal.print(Self.i3barOpening) }
    bar.refresh()
    while true {
      try show()
      switch try nextStep() {
      case .snapshot, .change, .resumed:
        isWatching = true
        bar.refresh()
      case .offline(let error):
        isWatching = false
        bar.goOffline(because: error)
      case .timedOut:
        if needsRetry { bar.refresh() }
      case .woken(let ready):
        for (source, isReady) in zip(Source.allCases, ready) where isReady {
          try handle(source)
        }
        if needsRetry { bar.refresh() }
      }
    }
  }

  /// Prints the line if it is new, and sets the alarm for the next.
  private func show() throws {
    let now = try clock.read()
    if bar.isStale(at: now) { bar.refresh() }
    let line = bar.line(at: now)
    if lastPrinted?.isSame(as: line) != true {
      let needsSeparator = bar.style == .i3bar && lastPrinted != nil
      try Terminal.print(needsSeparator ? "," + line : line)
      redraw?.didPrintNewLine()
    } else if redraw?.due?.hasPassed == true {
      try Terminal.print(line)
      redraw?.didPrintAgain()
    }
    lastPrinted = line
    try clock.wakeAtNextChange(after: now) { time in
      bar.isStale(at: time) ? nil : bar.line(at: time)
    }
  }

  /// Sleeps until something happens.
  ///
  /// Changes that are already waiting count as one, so 3,000 piped actions cost a few fetches.
  private func nextStep() throws -> Feed.Step {
    let retry = needsRetry ? Deadline(after: Self.retryDelay) : nil
    let deadline = [retry, redraw?.due].compactMap { $0 }.min()
    var step = try feed.next(or: Source.allCases.map(interest), until: deadline)
    for _ in 0..<Self.mostChangesPerFetch {
      guard case .change = step else { break }
      let waiting = try feed.next(until: .now)
      if case .timedOut = waiting { break }
      step = waiting
    }
    return step
  }

  private func interest(in source: Source) -> Interest {
    switch source {
    case .closedOutput: .hangUp(of: .output)
    case .clicks: .reading(bar.style.sendsClicks && clicks.isOpen ? .input : nil)
    case .zone: clock.zoneInterest
    case .alarm: clock.alarmInterest
    }
  }

  private func handle(_ source: Source) throws {
    switch source {
    case .closedOutput:
      throw Exit(status: .done)
    case .clicks:
      for button in try clicks.read() {
        bar.click(button)
      }
    case .zone:
      try clock.zoneDidChange()
      // The plan's day and its next start go by the zone.
      bar.refresh()
    case .alarm:
      // `show` clears it by setting it anew.
      break
    }
  }
}
