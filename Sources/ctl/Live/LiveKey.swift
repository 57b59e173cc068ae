import Core

/// What a key of `ctl live` asks of the daemon. The raw value is the key.
enum LiveAction: Character, CaseIterable, Sendable {
  case start = "s"
  case finish = "f"
  case undo = "u"
  case redo = "r"
  /// As in "tell". A share cannot be taken back, so it is not on `h`, which people press for help.
  case share = "t"
}

/// A key that `ctl live` acts on.
enum LiveKey {
  case action(LiveAction)
  case quit

  /// Ctrl-D.
  private static let endOfInput: UInt8 = 0x04

  /// Each key with what it does, as in "s start".
  static var legends: [String] {
    LiveAction.allCases.map { action in "\(action.rawValue) \(action)" } + ["q quit"]
  }

  init?(_ byte: UInt8) {
    if byte == .ascii("q") || byte == Self.endOfInput {
      self = .quit
    } else if let action = LiveAction(rawValue: Character(Unicode.Scalar(byte))) {
      self = .action(action)
    } else {
      return nil
    }
  }
}
