internal import CQRCodeGen
import Core

/// A QR code, drawn with two of its rows to each line of a terminal.
struct QRCode {
  /// Scanners need a light border. The standard asks for four squares.
  private static let border: Int = 4
  /// Among a terminal's 256 colours. A theme may have changed the sixteen named ones.
  private static let white: Int = 231
  private static let black: Int = 16

  private let code: [UInt8]

  init(_ text: String) throws {
    var code = [UInt8](repeating: 0, count: vigil_qr_buffer_length)
    var scratch = code
    let raisesErrorCorrection = true
    let fits = qrcodegen_encodeText(
      text, &scratch, &code, qrcodegen_Ecc_LOW, qrcodegen_VERSION_MIN, qrcodegen_VERSION_MAX,
      qrcodegen_Mask_AUTO, raisesErrorCorrection)
    guard fits else { throw Refusal.invalid("The address is too long for a QR code.") }
    self.code = code
  }

  func print() throws {
    guard width <= Terminal.width ?? .max else {
      return try Terminal.say("The QR code needs a terminal of \(width) columns.")
    }
    try Terminal.print([""] + lines + [""])
  }

  /// In columns.
  var width: Int { Int(qrcodegen_getSize(code)) + 2 * Self.border }

  var lines: [String] {
    let cell = Terminal.usesColour ? colouredCell : plainCell
    return stride(from: 0, to: width, by: 2).map { row in
      let line = (0..<width).map { column in cell(column, row) }.joined()
      return Terminal.usesColour ? line + Style.plain.escapeSequence : line
    }
  }

  /// A font's blocks often leave a gap between lines, which a cell's background does not.
  private func colouredCell(column: Int, row: Int) -> String {
    let upper = isLight(column: column, row: row) ? Self.white : Self.black
    let lower = isLight(column: column, row: row + 1) ? Self.white : Self.black
    return "\u{1B}[38;5;\(lower);48;5;\(upper)m▄"
  }

  /// The light squares are drawn, which is right on a dark background.
  private func plainCell(column: Int, row: Int) -> String {
    switch (isLight(column: column, row: row), isLight(column: column, row: row + 1)) {
    case (true, true): "█"
    case (true, false): "▀"
    case (false, true): "▄"
    case (false, false): " "
    }
  }

  /// The library takes all that lies outside the code for light.
  private func isLight(column: Int, row: Int) -> Bool {
    !qrcodegen_getModule(code, Int32(column - Self.border), Int32(row - Self.border))
  }
}
