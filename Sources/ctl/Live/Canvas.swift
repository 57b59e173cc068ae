import Core
import Posix

/// The whole terminal, taken over for as long as a full-screen view runs.
final class Canvas {
  /// The other screen, no cursor, no wrapping of long lines, and marks around pasted text.
  private static let entering: String = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h"
  private static let leaving: String = "\u{1B}[?2004l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"
  private static let clearRow: String = "\u{1B}[2K"

  private var mode: KeyByKeyMode?
  /// What the terminal shows, as far as is known.
  private var shown: [String] = []

  /// Takes the terminal, or takes it again after another program has had it.
  func open() throws {
    try close()
    mode = try KeyByKeyMode(on: .input, writingOnCrash: Self.leaving)
    forget()
    try write(Self.entering)
  }

  /// Leaves the terminal as it was found.
  func close() throws {
    guard let mode = mode.take() else { return }
    try mode.end()
    try write(Self.leaving)
  }

  /// Has the next `draw` write every row, as it must after a resize.
  func forget() {
    shown = []
  }

  /// Writes only the rows that differ from those shown.
  func draw(_ lines: [String]) throws {
    var output = ""
    for (row, line) in lines.enumerated() {
      let isShown = row < shown.count && shown[row].isSame(as: line)
      if !isShown { output += Self.moveTo(row: row) + Self.clearRow + line }
    }
    shown = lines
    try write(output)
  }

  private static func moveTo(row: Int) -> String {
    "\u{1B}[\(row + 1)H"
  }

  private func write(_ text: String) throws {
    try Terminal.write(Array(text.utf8))
  }
}
