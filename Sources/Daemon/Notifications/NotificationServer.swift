import Core
import Host

/// One run of the desktop's notification server, as the freedesktop.org specification has it.
@Loop
struct NotificationServer {
  static let name: String = "org.freedesktop.Notifications"
  /// The key of a click on the notification itself.
  nonisolated fileprivate static let defaultKey: String = "default"

  /// Without a desktop entry, KDE keeps no history of a sender and has no settings for it.
  private static let desktopEntry: String = "vigil"
  /// Every icon theme has this one. It serves where Vigil's own is not installed.
  private static let standardIcon: String = "appointment-soon"

  private let bus: Bus
  private let busID: String
  /// The bus's name for the server's connection.
  private let owner: String
  /// What the program calls itself, such as "mako".
  private let product: String?
  private let capabilities: [String]

  /// Finds the server. The bus starts one if it can.
  init(on bus: Bus) async throws {
    let reply = try await bus.call(bus.message(to: Self.name, "GetCapabilities"))
    self.bus = bus
    busID = try await bus.id()
    owner = reply.sender ?? Self.name
    capabilities = reply.readTexts()
    let question = try bus.message(to: Self.name, ownedBy: owner, "GetServerInformation")
    do {
      product = try await bus.call(question).readText()
    } catch is Bus.Failure {
      // The name only refines the wording. If the server has gone, the next call fails too.
      product = nil
    }
  }

  /// Closes a notification, unless its server has gone.
  static func close(_ handle: Notice.Handle, on bus: Bus) async throws {
    guard try await bus.id() == handle.bus else { return }
    let close = try bus.message(
      to: name, ownedBy: handle.server, "CloseNotification", [.uint32(handle.id)])
    try bus.send(close)
  }

  /// Whether a handle is from this server. Any other counts its ids anew.
  func issued(_ handle: Notice.Handle) -> Bool {
    handle.bus == busID && handle.server == owner
  }

  /// Shows a notice, in place of itself if this server has shown it before.
  func show(_ notice: Notice, _ preferences: NoticePreferences) async throws -> Notice.Handle {
    if let earlier = notice.handle, issued(earlier) {
      do {
        return try await notify(notice, replacing: earlier.id, preferences)
      } catch let failure as Bus.Failure where failure.isInvalidArguments {
        // GNOME lets only the connection that sent a notification replace it.
      }
    }
    return try await notify(notice, replacing: nil, preferences)
  }

  private func notify(
    _ notice: Notice, replacing earlier: UInt32?, _ preferences: NoticePreferences
  ) async throws -> Notice.Handle {
    let buttons = hasActions ? notice.buttons : []
    let noID: UInt32 = 0

    let arguments: [BusValue] = [
      .text("Vigil"),
      .uint32(earlier ?? noID),
      .text(Places.icon ?? Self.standardIcon),
      .text(notice.summary),
      .text(body(of: notice)),
      Self.actions(for: buttons),
      Self.hints(urgency: preferences.urgency, isSilent: earlier != nil),
      .int32(Self.milliseconds(of: notice.stays ? preferences.timeout : .usual)),
    ]
    let notify = try bus.message(to: Self.name, ownedBy: owner, "Notify", arguments)

    let id = try await bus.call(notify).readNumber() ?? noID
    return Notice.Handle(bus: busID, server: owner, id: id)
  }

  private var hasActions: Bool { capabilities.contains("actions") }

  private func body(of notice: Notice) -> String {
    var body = notice.body.followed(by: notice.hints, separator: "\n")
    if hasActions, let purpose = notice.clickPurpose {
      // In dunst a left click only closes a notification.
      let click = product == "dunst" ? "Middle-click" : "Click"
      body += "\n\(click) \(purpose)."
    }
    return capabilities.contains("body-markup") ? body.escapingMarkup : body
  }

  /// The default button is listed twice, since servers draw no button for the default key.
  private static func actions(for buttons: [Notice.Button]) -> BusValue {
    var keysAndLabels = buttons.flatMap { button in [button.key, button.label] }
    if let button = buttons.first(where: \.isDefault) {
      keysAndLabels += [defaultKey, button.label]
    }
    return .texts(keysAndLabels)
  }

  private static func hints(urgency: NoticePreferences.Urgency, isSilent: Bool) -> BusValue {
    var hints: [String: BusValue] = [
      "urgency": .byte(urgency.rawValue), "desktop-entry": .text(desktopEntry),
    ]
    if isSilent { hints["suppress-sound"] = .flag(true) }
    return .properties(hints)
  }

  private static func milliseconds(of timeout: NoticePreferences.Timeout) -> Int32 {
    switch timeout {
    case .never: 0
    case .usual: -1
    case .after(let seconds): Int32(clamping: seconds * 1000)
    }
  }
}

extension Notice {
  /// The button that a server means by a key.
  func button(forKey key: String) -> Button? {
    buttons.first { button in
      key == NotificationServer.defaultKey ? button.isDefault : button.key == key
    }
  }
}

extension Notice.Button {
  /// What the server calls it when it is pressed, such as `one-more-hour`.
  fileprivate var key: String { label.lowercased().replacing(" ", with: "-") }
}
