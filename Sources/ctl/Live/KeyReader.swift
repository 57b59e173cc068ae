import Core

/// Picks keys out of what a terminal sends.
///
/// An arrow key or pasted text must not end a fast, so escape sequences and all that is pasted are
/// passed over.
struct KeyReader {
  private enum Position {
    case betweenKeys
    case afterEscape
    /// With the sequence's bytes so far.
    case inSequence([UInt8])
  }

  private static let escape: UInt8 = 0x1B
  /// One of these ends an escape sequence.
  private static let finalBytes: ClosedRange<UInt8> = .ascii("@")...(.ascii("~"))
  private static let pasteBegins: [UInt8] = Array("200~".utf8)
  private static let pasteEnds: [UInt8] = Array("201~".utf8)

  private var position: Position = .betweenKeys
  private var isInPaste: Bool = false

  mutating func keys(in bytes: [UInt8]) -> [LiveKey] {
    let keys = bytes.compactMap { byte in read(byte) }
    // Outside a paste, an escape with nothing after it is the Esc key, and begins no sequence.
    if case .afterEscape = position, !isInPaste { position = .betweenKeys }
    return keys
  }

  private mutating func read(_ byte: UInt8) -> LiveKey? {
    switch position {
    case .betweenKeys where byte == Self.escape:
      position = .afterEscape
    case .betweenKeys:
      return isInPaste ? nil : LiveKey(byte)
    case .afterEscape:
      // Any other byte after an escape is a key that was pressed with Alt.
      let beginsSequence = byte == .ascii("[") || byte == .ascii("O")
      if byte != Self.escape { position = beginsSequence ? .inSequence([]) : .betweenKeys }
    case .inSequence(let earlier):
      let sequence = earlier + [byte]
      if sequence == Self.pasteBegins { isInPaste = true }
      if sequence == Self.pasteEnds { isInPaste = false }
      position = Self.finalBytes.contains(byte) ? .betweenKeys : .inSequence(sequence)
    }
    return nil
  }
}
