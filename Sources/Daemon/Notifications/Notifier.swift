import Core

/// Shows notices on the desktop, whenever a server is there, and closes them again.
///
/// It connects to the bus only when it has a notice to show. It then stays, since GNOME removes the
/// notifications of a sender that leaves.
@Loop
final class Notifier {
  /// A server that refuses a notice this often will go on refusing it.
  private static let refusalLimit: Int = 5
  private static let firstRetryDelay: Duration = .milliseconds(500)
  private static let longestRetryDelay: Duration = .seconds(60)
  /// The pause before connecting again, in case the bus drops every connection.
  private static let reconnectDelay: Duration = .seconds(1)

  /// Why the last notice could not be shown.
  private(set) var failure: String?

  private let loop: EventLoop
  private let settings: Settings
  private let screen: Screen
  private var bus: Bus?
  /// For the comings and goings of the server and of the bus.
  private var busSignals: [Bus.Slot] = []
  /// For buttons and closings. Some servers tell everyone of these, so they are heard only while
  /// they may be about a notice. Otherwise other programs' notifications would wake the daemon.
  private var screenSignals: [Bus.Slot] = []
  /// One for each `show` that is under way, opened when another attempt has become worthwhile.
  private var retryLatches: [Latch] = []

  init(_ loop: EventLoop, settings: Settings, inbox: Inbox) {
    self.loop = loop
    self.settings = settings
    screen = Screen(inbox: inbox)
  }

  /// Returns once a server has taken the notice, however long it takes for one to be there.
  ///
  /// - Returns: `nil` if there is nothing on the screen to follow.
  func show(_ notice: Notice) async throws -> Notice.Handle? {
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
    return nil
  }

  /// Learns what an earlier launch has left on the screen, so that it can be closed.
  func storeDidOpen(with state: State) {
    for notice in state.notices {
      if let handle = notice.handle { screen.add(notice, as: handle) }
    }
  }

  /// Closes the notifications whose notices have gone from the state.
  func follow(_ state: State) {
    for handle in screen.takeWithdrawn(from: state) {
      close(handle)
    }
    if screen.isEmpty, retryLatches.isEmpty { screenSignals = [] }
  }

  private func deliver(_ notice: Notice) async throws -> Notice.Handle? {
    let bus = try connect()
    let server = try await NotificationServer(on: bus)
    if let earlier = notice.handle, !server.issued(earlier), !notice.outlastsServer { return nil }
    try listenToScreen(on: bus)

    // The call cannot be taken back, so its task is not cancelled with this one. Without the reply,
    // a notice that is withdrawn meanwhile could never be closed.
    let preferences = settings.current.preferences.notices
    let call = Task(executorPreference: Loop.executor) {
      try await server.show(notice, preferences)
    }
    let handle = try await call.value
    failure = nil
    guard !Task.isCancelled else {
      close(handle)
      throw CancellationError()
    }
    guard notice.isFollowed else { return nil }
    screen.add(notice, as: handle)
    return handle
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

  private func close(_ handle: Notice.Handle) {
    guard Bus.address != nil else { return }
    Loop.task { [self] in try await NotificationServer.close(handle, on: connect()) }
  }

  // MARK: The bus

  private func connect() throws -> Bus {
    if let bus { return bus }
    guard let address = Bus.address else { throw Bus.Failure.noBus }
    let bus = try Bus(loop, address: address)

    let name = NotificationServer.name
    let ownerChanged = "sender='\(Bus.name)',member='NameOwnerChanged',arg0='\(name)'"
    busSignals = [
      try bus.subscribe(toSignals: ownerChanged) { [weak self] in self?.ownerDidChange($0) },
      try bus.subscribe(toSignals: Bus.disconnection) { [weak self] _ in self?.busDidDisconnect() },
    ]
    self.bus = bus
    return bus
  }

  private func listenToScreen(on bus: Bus) throws {
    guard screenSignals.isEmpty else { return }
    let interface = "interface='\(NotificationServer.name)'"
    screenSignals = [
      try bus.subscribe(toSignals: "\(interface),member='ActionInvoked'", screen.buttonWasPressed),
      try bus.subscribe(
        toSignals: "\(interface),member='NotificationClosed'", screen.notificationDidClose),
    ]
  }

  private func ownerDidChange(_ signal: BusMessage) {
    _ = signal.readText()  // The name.
    _ = signal.readText()  // Its old owner.
    // Nothing is shown again until a new server is there. Asking for one would have the bus start
    // the very server that the user has just stopped.
    if let newOwner = signal.readText()?.nonEmpty { screen.serversDidLeave(except: newOwner) }
    retryNow()
  }

  private func busDidDisconnect() {
    bus = nil
    busSignals = []
    screenSignals = []
    screen.serversDidLeave(except: nil)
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
}
