import Core

/// Shows notices on the desktop, and hears their buttons.
///
/// It connects to the bus only when it has a notice to show.
@Loop
final class Notifier {
  /// A notification with buttons that is on the screen.
  private struct OnScreen {
    let notice: Notice
    let server: String?
  }

  /// A server that refuses a notice this often will go on refusing it.
  private static let refusalLimit: Int = 5
  private static let firstRetryDelay: Duration = .milliseconds(500)
  private static let longestRetryDelay: Duration = .seconds(60)
  /// The pause before connecting again, in case the bus drops every connection.
  private static let reconnectDelay: Duration = .seconds(1)
  /// The buttons of older notifications than the latest this many stop working.
  private static let onScreenLimit: Int = 256

  /// Why the last notice could not be shown.
  private(set) var failure: String?

  private let loop: EventLoop
  private let settings: Settings
  private let inbox: Inbox
  private var server: NotificationServer?
  /// By the server's id for each.
  private var onScreen: [UInt32: OnScreen] = [:]
  /// Opened when something has changed that makes another attempt worthwhile.
  private var retryLatches: [Latch] = []

  init(_ loop: EventLoop, settings: Settings, inbox: Inbox) {
    self.loop = loop
    self.settings = settings
    self.inbox = inbox
  }

  /// Returns once a server has taken the notice, however long it takes for one to be there.
  func show(_ notice: Notice) async throws {
    var delay = Self.firstRetryDelay
    var refusals = 0
    while refusals < Self.refusalLimit {
      // Listening begins before the attempt, so that a server which starts meanwhile is not missed.
      let retry = Latch()
      retryLatches.append(retry)
      defer { retryLatches.removeAll { $0 === retry } }
      do {
        return try await deliver(notice)
      } catch {
        try Task.checkCancellation()
        noteFailure(error)
        if let failure = error as? Bus.Failure, failure.isRefusal { refusals += 1 }
        try await wait(for: retry, after: error, atMost: delay)
        delay = min(delay * 2, Self.longestRetryDelay)
      }
    }
    Log.write(
      .notifications, "The server keeps refusing an alert, which is dropped: \(failure ?? "")")
  }

  /// Closes the notifications whose buttons no longer apply.
  func follow(_ state: State) {
    for (id, shown) in onScreen where !shown.notice.applies(to: state) {
      close(id)
    }
  }

  private func deliver(_ notice: Notice) async throws {
    let urgency = settings.current.preferences.notices.urgency
    let shown = try await connect().show(notice, urgency: urgency)
    failure = nil
    guard let shown else { return }
    if onScreen.count >= Self.onScreenLimit, let oldest = onScreen.keys.min() {
      onScreen[oldest] = nil
    }
    onScreen[shown.id] = OnScreen(notice: notice, server: shown.server)
  }

  private func noteFailure(_ error: any Error) {
    let reason = "\(error)"
    guard reason != failure else { return }
    failure = reason
    Log.write(.notifications, "An alert waits for a notification server: \(reason)")
  }

  private func wait(for retry: Latch, after error: any Error, atMost delay: Duration) async throws {
    // With no server to start, nothing can help until one takes the name. The bus tells of that.
    if let failure = error as? Bus.Failure, failure.isServiceUnknown {
      return try await retry.wait()
    }
    let timer = try Source(loop, after: delay) { retry.open() }
    defer { timer.cancel() }
    try await retry.wait()
  }

  private func close(_ id: UInt32) {
    onScreen[id] = nil
    Log.failure(of: .notifications) { try server?.close(id) }
  }

  // MARK: The bus

  private func connect() throws -> NotificationServer {
    if let server { return server }
    guard let address = Bus.address else { throw Bus.Failure.noBus }
    let bus = try Bus(loop, address: address)

    let name = NotificationServer.name
    let ownerChanged = "sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='\(name)'"
    let disconnected = "sender='org.freedesktop.DBus.Local',member='Disconnected'"
    let buttonPressed = "interface='\(name)',member='ActionInvoked'"
    try bus.subscribe(toSignals: ownerChanged) { [weak self] _ in self?.serverDidChange() }
    try bus.subscribe(toSignals: disconnected) { [weak self] _ in self?.busDidDisconnect() }
    try bus.subscribe(toSignals: buttonPressed) { [weak self] signal in self?.press(signal) }

    let server = NotificationServer(bus: bus)
    self.server = server
    return server
  }

  /// A new server counts its ids anew, so what the old one showed is forgotten.
  private func serverDidChange() {
    onScreen = [:]
    retryNow()
  }

  private func busDidDisconnect() {
    server = nil
    onScreen = [:]
    Loop.task { [self] in
      guard !retryLatches.isEmpty else { return }
      try await loop.sleep(for: Self.reconnectDelay)
      retryNow()
    }
  }

  private func retryNow() {
    for latch in retryLatches {
      latch.open()
    }
  }

  private func press(_ signal: BusMessage) {
    // Any program on the bus can send this signal. Only the server that shows the notice counts.
    guard let id = signal.readNumber(), let key = signal.readText(), let shown = onScreen[id],
      shown.server == signal.sender,
      let button = shown.notice.buttons.first(where: { $0.key == key })
    else { return }
    // Not every server closes a notification when its button is pressed.
    close(id)
    let submission = Submission(.button(button.request, on: shown.notice)) { reply in
      if case .refused(let refusal) = reply { Log.write(.notifications, refusal.message) }
    }
    inbox.add(submission)
  }
}
