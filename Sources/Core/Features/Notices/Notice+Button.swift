extension Notice {
  /// A button, with the command that pressing it sends.
  package struct Button: Fielded {
    package static let blank: Button = Button("", Command(""))
    package static let fields: [Field<Button>] = [
      Field("label", \.label),
      Field("action", \.name),
      Field("arguments", \.arguments),
      Field("isDefault", \.isDefault, sparse: true),
    ]

    package private(set) var label: String
    /// Whether a click on the notification itself presses it, which is all that some servers offer.
    ///
    /// People also click to be rid of a notification, so this is only for a harmless action.
    package private(set) var isDefault: Bool
    private var name: String
    private var arguments: JSON

    init(_ label: String, _ command: Command, isDefault: Bool = false) {
      self.label = label
      self.isDefault = isDefault
      name = command.name
      arguments = .object(command.arguments)
    }

    /// What pressing it asks for.
    package var request: ChangeRequest {
      let command = Command(name, arguments: arguments.object ?? JSONObject())
      return ChangeRequest(.command(command), from: .button, in: .vigil)
    }
  }
}
