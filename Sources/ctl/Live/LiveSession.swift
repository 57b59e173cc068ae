import Core
import Host
import Posix

/// The loop of `ctl live`: draw, sleep until something happens, and take that into the state.
final class LiveSession {
  /// What can end the sleep.
  private enum Source: CaseIterable {
    case signals
    case keys
    case daemon
    case alarm
    case zone
  }

  private static let fallbackSize: TerminalSize = TerminalSize(columns: 80, rows: 24)

  private let signals: SignalReader
  private let link: LiveLink
  private let clock: DisplayClock
  private let canvas: Canvas = Canvas()
  private var keys: KeyReader = KeyReader()
  private var state: LiveState = LiveState()

  private var unansweredActions: Int = 0
  private var hasQuit: Bool = false
  private var isInterrupted: Bool = false

  /// A key that was pressed just before `q` still counts. A signal does not wait for it.
  private var isOver: Bool { isInterrupted || (hasQuit && unansweredActions == 0) }

  init() throws {
    // This comes before the link starts any thread, since a thread inherits what is blocked.
    signals = try SignalReader([
      .interrupt, .terminate, .hangUp, .quit, .suspend, .continued, .windowChanged,
    ])
    link = try LiveLink()
    clock = try DisplayClock()
  }

  func run() throws {
    do {
      try canvas.open()
      while !isOver {
        try draw()
        try sleep()
      }
    } catch {
      // The first error is the one to tell. If the terminal has gone, there is nothing to restore.
      try? canvas.close()
      throw error
    }
    try canvas.close()
  }

  private func draw() throws {
    let now = try clock.read()
    let size = Descriptor.output.terminalSize ?? Self.fallbackSize
    func lines(at time: Instant) -> [String] {
      LiveScreen(state: state, wording: wording(at: time), size: size).lines
    }
    try canvas.draw(lines(at: now))
    // At midnight other to-dos are due, whether or not that changes a line by itself.
    try clock.wakeAtNextChange(after: now) { time in
      hasDayEnded(at: time) ? nil : lines(at: time)
    }
  }

  private func sleep() throws {
    let ready = try Descriptor.wait(Source.allCases.map(interest), milliseconds: nil)
    for (source, isReady) in zip(Source.allCases, ready) where isReady && !isOver {
      switch source {
      case .signals: try signals.take().forEach(handle)
      case .keys: try readKeys()
      case .daemon: takeUpdates()
      case .alarm: fetchIfNewDay()
      case .zone:
        try clock.zoneDidChange()
        link.requestFetch()
      }
    }
  }

  private func interest(in source: Source) -> Interest {
    switch source {
    case .signals: .reading(signals.descriptor)
    case .keys: .reading(.input)
    case .daemon: .reading(link.descriptor)
    case .alarm: clock.alarmInterest
    case .zone: clock.zoneInterest
    }
  }

  private func handle(_ signal: Signal) throws {
    switch signal {
    case .windowChanged:
      canvas.forget()
    case .suspend:
      try canvas.close()
      try CurrentProcess.suspend()
      // The terminal is taken only once, since that drops the keys which have been typed so far.
      let signalsMeanwhile = try signals.take().filter { $0 != .continued }
      try canvas.open()
      try signalsMeanwhile.forEach(handle)
    case .continued:
      // It was stopped without warning, and the shell may have had the terminal since.
      try canvas.open()
    default:
      isInterrupted = true
    }
  }

  private func readKeys() throws {
    var bytes: [UInt8] = []
    let hasEnded = try Descriptor.input.read(into: &bytes) == 0
    if hasEnded { isInterrupted = true }
    for key in keys.keys(in: bytes) where !hasQuit {
      switch key {
      case .quit:
        hasQuit = true
      case .action(let action):
        unansweredActions += 1
        link.request(action)
      }
    }
  }

  private func takeUpdates() {

    for update in link.takeUpdates() {
      if case .answered = update { unansweredActions -= 1 }
      state.apply(update)
    }
  }

  private func fetchIfNewDay() {
    if hasDayEnded(at: .now) { link.requestFetch() }
  }

  /// The calendar's day ends at midnight, and the plan's some hours later.
  private func hasDayEnded(at time: Instant) -> Bool {
    guard let today = state.today else { return false }
    let hasPlanDayEnded = today.status.status.staleAt.map { $0 <= time } ?? false
    return hasPlanDayEnded || today.day != wording(at: time).today
  }

  private func wording(at time: Instant) -> Wording {
    (state.today?.display ?? .blank).wording(at: time, in: .system)
  }
}
