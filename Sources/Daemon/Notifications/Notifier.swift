import Core

/// Shows notices on the desktop, and hears their buttons. It connects to the bus only when it has one to show.
@Loop
final class Notifier {
  private static let service: String = "org.freedesktop.Notifications"
  /// A server that refuses a notice this often will go on refusing it.
  private static let refusalLimit: Int = 5

  var urgency: UInt8 = 1
  var onButton: (Notice, Command) -> Void = { _, _ in }
  /// Why the last notice could not be shown.
  private(set) var failure: String?

  private let loop: EventLoop
  private var bus: Bus?
  /// Those on screen that have buttons, with the server that shows them.
  private var shown: [UInt32: (notice: Notice, server: String?)] = [:]
  private var waiting: [Latch] = []

  init(_ loop: EventLoop) { self.loop = loop }

  /// Returns once a server has taken the notice, however long it takes for one to be there.
  func show(_ notice: Notice) async throws {
    var (delay, refusals) = (Duration.milliseconds(500), 0)
    while refusals < Self.refusalLimit {
      let change = Latch()
      waiting.append(change)
      defer { waiting.removeAll { $0 === change } }
      do {
        try await deliver(notice)
        return failure = nil
      } catch {
        try Task.checkCancellation()
        if failure != "\(error)" {
          Log.write("notifications", "An alert waits for a notification server: \(error)")
        }
        failure = "\(error)"
        let name = (error as? Bus.Failure)?.name ?? ""
        if name.hasSuffix("InvalidArgs")
          || !name.isEmpty && !name.hasPrefix("org.freedesktop.DBus.")
        {
          refusals += 1
        }
        // With no server to start, nothing can help until one takes the name, and the bus tells of that.
        let timer =
          name.hasSuffix("ServiceUnknown") ? nil : try Source(loop, after: delay) { change.fire() }
        defer { timer?.cancel() }
        try await change.wait()
        delay = min(delay * 2, .seconds(60))
      }
    }
    Log.write(
      "notifications", "The server keeps refusing an alert, which is dropped: \(failure ?? "")")
  }

  /// Closes the notifications whose buttons no longer apply.
  func follow(_ state: State) {
    for (id, entry) in shown where !entry.notice.applies(to: state) { close(id) }
  }

  private func close(_ id: UInt32) {
    shown[id] = nil
    Log.failure(of: "notifications") {
      guard let bus else { return }
      let message = try bus.message(to: Self.service, "CloseNotification")
      try message.append(id, as: "u")
      try bus.send(message)
    }
  }

  private func deliver(_ notice: Notice) async throws {
    let bus = try connect()
    let capabilities = try await bus.call(bus.message(to: Self.service, "GetCapabilities"))
      .readTexts()
    let buttons = capabilities.contains("actions") ? notice.buttons : []
    let message = try bus.message(to: Self.service, "Notify")
    try message.append("Vigil")
    try message.append(UInt32(0), as: "u")
    for text in [
      "appointment-soon", notice.summary,
      capabilities.contains("body-markup") ? notice.body.escapingMarkup : notice.body,
    ] { try message.append(text) }
    try message.append(container: "a", of: "s") {
      for text in buttons.flatMap({ [$0.key, $0.label] }) { try message.append(text) }
    }
    try message.append(container: "a", of: "{sv}") {
      try message.append(container: "e", of: "sv") {
        try message.append("urgency")
        try message.append(container: "v", of: "y") { try message.append(urgency, as: "y") }
      }
    }
    try message.append(Int32(-1), as: "i")
    let reply = try await bus.call(message)
    if shown.count >= 256, let oldest = shown.keys.min() { shown[oldest] = nil }
    if !buttons.isEmpty, let id = reply.readNumber() { shown[id] = (notice, reply.sender) }
  }

  private func connect() throws -> Bus {
    if let bus { return bus }
    let address =
      try Bus.address
      ?! Bus.Failure(
        name: "org.freedesktop.DBus.Error.ServiceUnknown", description: "There is no session bus.")
    let bus = try Bus(loop, address: address)
    try bus.subscribe(
      "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='\(Self.service)'"
    ) {
      [unowned self] _ in
      shown = [:]
      for signal in waiting { signal.fire() }
    }
    try bus.subscribe("type='signal',sender='org.freedesktop.DBus.Local',member='Disconnected'") {
      [unowned self] _ in
      (self.bus, shown) = (nil, [:])
      // Not at once, in case the bus drops every connection.
      Loop.task { [self] in
        guard !waiting.isEmpty, (try? await loop.sleep(for: .seconds(1))) != nil else { return }
        for signal in waiting { signal.fire() }
      }
    }
    try bus.subscribe("type='signal',interface='\(Self.service)',member='ActionInvoked'") {
      [unowned self] message in
      guard let id = message.readNumber(), let key = message.readText(),
        let (notice, server) = shown[id],
        server == message.sender,
        let button = notice.buttons.first(where: { $0.key == key })
      else { return }
      // Not every server closes a notification when its button is pressed.
      close(id)
      onButton(notice, button.command)
    }
    self.bus = bus
    return bus
  }
}

extension Notice.Button {
  fileprivate var key: String { label.lowercased().replacing(" ", with: "-") }
}
