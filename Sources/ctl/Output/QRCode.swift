internal import CQRCodeGen
import Core

/// A QR code, drawn with two of its rows to each line of a terminal.
struct QRCode {
  /// Scanners need a light border. The standard asks for four squares.
  private static let border: Int = 4
  /// Pure white on pure black, whatever the terminal's theme has made of the sixteen named colours.
  private static let colours: String = "\u{1B}[38;5;231;48;5;16m"
  private static let plain: String = "\u{1B}[0m"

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

  /// In columns.
  var width: Int { Int(qrcodegen_getSize(code)) + 2 * Self.border }

  /// The light squares are drawn, so without colours it is right on a dark background.
  var lines: [String] {
    stride(from: 0, to: width, by: 2).map { row in
      let line = String((0..<width).map { column in block(column: column, row: row) })
      return Terminal.usesColour ? Self.colours + line + Self.plain : line
    }
  }

  private func block(column: Int, row: Int) -> Character {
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
