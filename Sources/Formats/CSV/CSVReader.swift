import Core

/// Reads the rows of a CSV file, one at a time.
///
/// It follows RFC 4180, and also takes what people and spreadsheets make of it: any line ending,
/// spaces around cells, and a quote in the middle of an unquoted cell. Empty rows are passed over.
struct CSVReader {
  struct Row {
    /// The line of the file on which the row begins, from 1.
    let line: Int
    /// The cells, trimmed. At least one has text.
    let cells: [String]
  }

  /// Cells beyond this many are dropped, so that a file of separators cannot fill the memory.
  static let cellLimit: Int = 1000

  private let separator: UInt8
  private var rest: ArraySlice<UInt8>
  private var line: Int = 1

  init(_ bytes: ArraySlice<UInt8>, separator: UInt8) {
    rest = bytes
    self.separator = separator
  }

  /// The next row that is not empty, or `nil` at the end of the file.
  mutating func nextRow() throws -> Row? {
    while !rest.isEmpty {
      let firstLine = line
      let cells = try cellsOfRow(beginningOn: firstLine)
      if cells.contains(where: { !$0.isEmpty }) { return Row(line: firstLine, cells: cells) }
    }
    return nil
  }

  private mutating func cellsOfRow(beginningOn firstLine: Int) throws -> [String] {
    var cells: [String] = []
    var cell: [UInt8] = []

    func endCell() {
      if cells.count < Self.cellLimit {
        cells.append(String(decoding: cell, as: UTF8.self).trimmed)
      }
      cell.removeAll(keepingCapacity: true)
    }

    while let byte = nextByte(), byte != .newline {
      if byte == separator {
        endCell()
      } else if byte == .ascii("\""), cell.allSatisfy({ $0.isBlank }) {
        try readQuotedText(into: &cell, inRowOn: firstLine)
      } else {
        cell.append(byte)
      }
    }
    endCell()
    return cells
  }

  /// Reads from just after an opening quote to just after the closing one.
  private mutating func readQuotedText(into cell: inout [UInt8], inRowOn firstLine: Int) throws {
    while let byte = nextByte() {
      // Two quotes in a row stand for one.
      if byte != .ascii("\"") || take("\"") {
        cell.append(byte)
        continue
      }
      // A quote on a later line, with text right after it, opens another row's cell. Taking it as
      // the closing one would swallow the rows in between.
      if line > firstLine, !isAtEndOfCell { break }
      return
    }
    throw Refusal.invalid("A quote that opens in the row on line \(firstLine) is never closed.")
  }

  private var isAtEndOfCell: Bool {
    guard let next = rest.first else { return true }
    return next == separator || next.isBlank
  }

  /// Takes one byte. Each kind of line ending comes back as one newline.
  private mutating func nextByte() -> UInt8? {
    guard let byte = rest.popFirst() else { return nil }
    guard byte == .newline || byte == .ascii("\r") else { return byte }
    if byte == .ascii("\r") { _ = take("\n") }
    line += 1
    return .newline
  }

  private mutating func take(_ symbol: Unicode.Scalar) -> Bool {
    guard rest.first == .ascii(symbol) else { return false }
    rest.removeFirst()
    return true
  }
}
