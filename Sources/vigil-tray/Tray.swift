import Client
import Core
import Host
import Posix
import Reactor

/// Keeps the icon and its menu up to date with the daemon, and carries out what is chosen there.
///
/// It wakes when the store changes, and at the one time at which its face will next differ.
@Loop
final class Tray {
  private let client = Client()
  private let loop: EventLoop
  private let bus: Bus
  private let timer: WallTimer
  private var item: StatusItem?
  private var menu: Menu?
  /// Counts the times that the daemon was asked, so that a late answer never replaces a newer one.
  private var askCount = 0
  private var openers: [Process.ID: Source] = [:]
  /// Why it has stopped, unless it was told to.
  private var failure: (any Error)?

  init() throws {
    guard let address = Bus.address else { throw Bus.Failure.noBus }
    try Signal.block([.childEnded])
    loop = try EventLoop()
    bus = try Bus(loop, address: address)
    timer = try WallTimer()
  }

  /// Returns when the user quits, or the session ends.
  func run() throws {
    let clock = try Source(loop, reading: timer.descriptor) { [self] in timerDidFire() }
    let sessionEnd = try bus.subscribe(toSignals: Bus.disconnection) { [loop] _ in loop.stop() }
    defer { withExtendedLifetime((clock, sessionEnd)) {} }

    Loop.task { [self] in
      do {
        try await followDaemon()
      } catch {
        failure = error
        loop.stop()
      }
    }
    try loop.run { false }
    if let failure { throw failure }
  }

  private func followDaemon() async throws {
    let item = StatusItem(on: bus) { [weak self] in self?.choose(.open) }
    menu = try Menu(on: bus) { [weak self] row in self?.choose(row) }
    self.item = item
    guard try await item.appear() else {
      Log.write(.panel, "Another vigil-tray shows the icon already.")
      return loop.stop()
    }
    for try await _ in client.changes() {
      try await refresh()
    }
  }

  /// The timer also fires after a resume or a step of the clock.
  private func timerDidFire() {
    Log.failure(of: .panel) { try timer.set(nil) }
    Loop.task(refresh)
  }

  private func refresh() async throws {
    askCount += 1
    let ask = askCount
    let face = try await currentFace()
    guard ask == askCount else { return }
    try item?.show(face)
    try menu?.show(face)
    try timer.set(face.changesAt)
  }

  private func currentFace() async throws -> Face {
    do {
      let display = try await Display(json: client.query("display").value)
      let report = try await client.status().value
      SystemZone.reload()
      return Face(report.status, display.wording(at: .now, in: .system))
    } catch is Unreachable {
      return .daemonIsAway
    } catch let refusal as Refusal {
      return Face(
        headline: "Vigil cannot read its store",
        detail: "ctl doctor says why (\(refusal.code.rawValue)).")
    }
  }

  // MARK: The menu's rows

  private func choose(_ row: Menu.Row) {
    Loop.task { [self] in
      do {
        try await carryOut(row)
      } catch {
        try tell("\(error)")
      }
    }
  }

  private func carryOut(_ row: Menu.Row) async throws {
    switch row {
    case .start:
      try await client.send(.start())
    case .end:
      try await client.send(.finish(offerUndo: true))
    case .open:
      try openApp()
    case .quit:
      loop.stop()
    case .headline, .detail, .separator:
      break
    }
  }

  private func openApp() throws {
    let id = try Process.spawn([Places.program("ctl"), "app"])
    openers[id] = try Source(loop, child: id) { [self] exit in
      openers[id] = nil
      guard exit != .status(0) else { return }
      Log.failure(of: .panel) { try tell("The app did not open. \"ctl app\" says why.") }
    }
  }

  /// A click has no other place for an error than a notification. Its summary is never markup.
  private func tell(_ message: String) throws {
    let arguments: [BusValue] = [
      .text("Vigil"), .uint32(0), .text(Places.icon ?? ""), .text(message), .text(""), .texts([]),
      .properties([:]), .int32(-1),
    ]
    try bus.send(bus.message(to: "org.freedesktop.Notifications", "Notify", arguments))
  }
}
