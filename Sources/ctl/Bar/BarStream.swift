import Client
import Core
import Host
import Posix

/// Prints a bar's line, and sleeps until the store, the clock or the zone gives it another.
final class BarStream {
  private let topic: BarTopic
  private let style: BarStyle
  private var preferences: Preferences = Preferences()
  private var view: BarTopic.View = BarTopic.offline(Unreachable(""))
  private var isOffline: Bool = true
  private var printed: String?
  private var clicks: LineBuffer = LineBuffer()

  init(_ topic: BarTopic, style: BarStyle) {
    self.topic = topic
    self.style = style
  }

  func printOnce() throws {
    if style == .i3blocks { click(Environment["BLOCK_BUTTON"].flatMap { Int($0) }) }
    refresh()
    try Terminal.print(line(at: .now))
  }

  func run() throws {
    if style == .i3bar { try Terminal.print(["{\"version\":1,\"click_events\":true}", "["]) }
    let (feed, alarm, zone) = (
      Feed(topic.kind.pointer, wantsContent: false), try WallTimer(), try Self.watchZone()
    )
    var (isStale, isWatching) = (true, true)
    while true {
      if isStale { refresh() }
      try show(alarm)
      let readsClicks =
        (style == .i3bar || style == .i3blocks) && !clicks.hasEnded && !Descriptor.input.isTerminal
      let others: [Interest] = [
        .hangUp(of: .output), .reading(readsClicks ? .input : nil), .reading(zone),
        .reading(alarm.descriptor),
      ]
      var step = try feed.next(or: others, milliseconds: isOffline && isWatching ? 1000 : nil)
      // Changes that are already waiting need one fetch between them.
      for _ in 0..<1000 {
        if case .change = step, case let later = try feed.next(milliseconds: 0), !later.isWoken {
          step = later
        } else {
          break
        }
      }
      switch step {
      case .snapshot, .change, .resumed: (isStale, isWatching) = (true, true)
      case .offline(let error):
        (view, isOffline, isStale, isWatching) = (BarTopic.offline(error), true, false, false)
      case .woken(let ready):
        if ready[0] { return }
        if ready[1] { try readClicks() }
        var ignored: [UInt8] = []
        if ready[2] { _ = try zone?.read(into: &ignored) }
        isStale = isOffline && isWatching
      }
    }
  }

  private func refresh() {
    preferences = Configuration.load().preferences
    do { (view, isOffline) = (try topic.fetch(), false) } catch {
      (view, isOffline) = (BarTopic.offline(error), true)
    }
  }

  private func line(at time: Instant) -> String {
    style.line(view(.current(preferences, at: time)), name: topic.kind.rawValue)
  }

  private func show(_ alarm: WallTimer) throws {
    // Armed first, so that a clock step from here on is not missed.
    try alarm.set(nil)
    SystemZone.reload()
    let now = Instant.now
    let line = line(at: now)
    if printed?.isSame(as: line) != true {
      try Terminal.print(style == .i3bar && printed != nil ? "," + line : line)
    }
    printed = line
    try alarm.set(nextChange(from: line, at: now))
  }

  /// Finds the first second at which the line differs, by doubling and then halving.
  private func nextChange(from current: String, at now: Instant) -> Instant? {
    var (same, different) = (0, 1)
    while line(at: now + different) == current {
      guard different < Length.goals.upperBound else { return nil }
      (same, different) = (different, different * 2)
    }
    while different - same > 1 {
      let middle = (same + different) / 2
      if line(at: now + middle) == current { same = middle } else { different = middle }
    }
    return now + different
  }

  /// i3bar sends the elements of an endless array, and i3blocks bare button numbers.
  private func readClicks() throws {
    try clicks.fill(from: .input)
    while let line = clicks.next() {
      let element =
        line.drop { $0.isBlank || $0 == .ascii("[") || $0 == .ascii(",") }.split(
          separator: .ascii("}")
        ).first ?? []
      click(
        Int(String(decoding: element, as: UTF8.self).trimmed)
          ?? (try? JSON(parsing: element + [.ascii("}")]))?["button"].int)
    }
    if clicks.count > 1 << 16 { clicks.abandon() }
  }

  private func click(_ button: Int?) {
    guard let command = topic.command(forButton: button) else { return }
    do { try Connection().request(command.json, patience: 5000) } catch {
      Terminal.warn("ctl: " + "\(error)".sanitized)
    }
  }

  /// The zone changes by a new `/etc/localtime`. Where the user is out of inotify instances, it shows a line later.
  private static func watchZone() throws -> Descriptor? {
    try Descriptor.watching(folder: "/etc")
  }
}

extension Feed.Step {
  fileprivate var isWoken: Bool { if case .woken = self { true } else { false } }
}
