import Core

/// The desktop's notification server, as the freedesktop.org specification has it on the bus.
@Loop
struct NotificationServer {
  /// A notification on the screen.
  struct Shown {
    let id: UInt32
    /// The bus's name for the server that shows it.
    let server: String?
  }

  static let name: String = "org.freedesktop.Notifications"
  private static let icon: String = "appointment-soon"

  let bus: Bus

  /// Shows a notice. The result is `nil` if it has no buttons there, so that nothing can follow.
  func show(_ notice: Notice, urgency: NoticePreferences.Urgency) async throws -> Shown? {
    let capabilities = try await bus.call(message("GetCapabilities")).readTexts()
    let buttons = capabilities.contains("actions") ? notice.buttons : []
    let body = capabilities.contains("body-markup") ? notice.body.escapingMarkup : notice.body
    let replacesNone: UInt32 = 0
    let usualTimeout: Int32 = -1

    let notify = try message("Notify")
    try notify.append("Vigil")
    try notify.append(replacesNone)
    try notify.append(Self.icon)
    try notify.append(notice.summary)
    try notify.append(body)
    try append(buttons, to: notify)
    try appendHints(urgency: urgency, to: notify)
    try notify.append(usualTimeout)

    let reply = try await bus.call(notify)
    guard !buttons.isEmpty, let id = reply.readNumber() else { return nil }
    return Shown(id: id, server: reply.sender)
  }

  func close(_ id: UInt32) throws {
    let close = try message("CloseNotification")
    try close.append(id)
    try bus.send(close)
  }

  private func message(_ method: String) throws -> BusMessage {
    try bus.message(to: Self.name, method)
  }

  private func append(_ buttons: [Notice.Button], to message: BusMessage) throws {
    try message.append(.array, of: "s") {
      for button in buttons {
        try message.append(button.key)
        try message.append(button.label)
      }
    }
  }

  private func appendHints(urgency: NoticePreferences.Urgency, to message: BusMessage) throws {
    try message.append(.array, of: "{sv}") {
      try message.append(.dictionaryEntry, of: "sv") {
        try message.append("urgency")
        try message.append(.variant, of: "y") { try message.append(urgency.rawValue) }
      }
    }
  }
}

extension Notice.Button {
  /// What the server calls it when it is pressed, such as `one-more-hour`.
  var key: String { label.lowercased().replacing(" ", with: "-") }
}
