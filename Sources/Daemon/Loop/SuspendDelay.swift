import Core
import Host

/// Has a suspend wait a moment for what has yet to reach the phone's server, or sync's.
///
/// Before a suspend, logind waits until each lock of the `delay` kind is released, for five seconds
/// at most. A lock counts only if it was taken beforehand, so one is held while there is a server.
/// Without one, the system bus is never connected to.
@Loop
final class SuspendDelay {
  private enum Phase {
    case awake
    /// A suspend has been announced, and the store has yet to hear of it.
    case announced
    /// The store has begun its last exchange with the server.
    case finishing
    /// The suspend may go ahead.
    case released
  }

  private static let service: String = "org.freedesktop.login1"
  private static let interface: String = service + ".Manager"
  /// Within logind's own limit, which it would log as a fault of this program.
  private static let longestDelay: Duration = .seconds(4)

  private let loop: EventLoop
  private let inbox: Inbox
  private var bus: Bus?
  private var signals: [Bus.Slot] = []
  private var phase: Phase = .awake
  /// logind's reply. The lock is a descriptor in it, which is closed when the message goes.
  private var lock: BusMessage?
  private var deadline: Source?

  init(_ loop: EventLoop, inbox: Inbox) {
    self.loop = loop
    self.inbox = inbox
  }

  func follow(_ state: State) {
    guard state.tellsServers else {
      if bus != nil { disconnect() }
      return
    }
    if bus == nil { Log.failure(of: .suspend, connect) }
    if phase == .finishing, !state.hasNewsOnItsWay { release() }
  }

  private func connect() throws {
    let bus = try Bus(loop, address: Bus.systemAddress)
    let rule = "sender='\(Self.service)',interface='\(Self.interface)',member='PrepareForSleep'"
    signals = [
      try bus.subscribe(toSignals: rule) { [weak self] in self?.prepareForSleep($0) },
      // The next change connects again.
      try bus.subscribe(toSignals: Bus.disconnection) { [weak self] _ in self?.disconnect() },
    ]
    self.bus = bus
    try takeLock()
  }

  private func disconnect() {
    release()
    phase = .awake
    signals = []
    bus = nil
  }

  private func takeLock() throws {
    guard let bus else { return }
    let arguments = ["sleep", "Vigil", "Sending the latest changes", "delay"].map(BusValue.text)
    let inhibit = try bus.message(to: Self.service, interface: Self.interface, "Inhibit", arguments)
    Loop.task { [self] in
      do {
        let reply = try await bus.call(inhibit)
        if self.bus === bus, phase != .released { lock = reply }
      } catch {
        Log.write(.suspend, "A suspend will not wait for changes to go out: \(error)")
      }
    }
  }

  /// The signal comes with true before a suspend, and with false after it or if it fails.
  private func prepareForSleep(_ signal: BusMessage) {
    guard let isAboutToSleep = signal.readFlag() else { return }
    Log.failure(of: .suspend, isAboutToSleep ? finishUp : didWake)
  }

  private func finishUp() throws {
    phase = .announced
    let action = Action(own: PrepareForSuspend(), at: .now())
    let submission = Submission(.own(action)) { [weak self] _ in
      if self?.phase == .announced { self?.phase = .finishing }
    }
    inbox.add(submission)
    deadline = try Source(loop, after: Self.longestDelay) { [weak self] in self?.release() }
  }

  private func release() {
    phase = .released
    lock = nil
    deadline = nil
  }

  private func didWake() throws {
    phase = .awake
    deadline = nil
    try takeLock()
  }
}
