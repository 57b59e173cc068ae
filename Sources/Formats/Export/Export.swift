import Core

/// The user's records, ready to be written in the formats that other programs read.
///
/// Each format is a property, in a file of its own. All of them leave something out; the lossless
/// export is ``Archive/export(state:)``.
package struct Export {
  /// Oldest first.
  let fasts: [Fast]
  /// By number.
  let items: [Item]
  /// Oldest first.
  let entries: [Entry]
  /// Oldest first.
  let readings: [Reading]
  let wording: Wording

  /// Reads the records from the JSON of the whole state.
  package init(state: JSON, _ wording: Wording) throws {
    let rows = try Archive.rows(state, in: .vigil)
    let fasts = rows.compactMap { $0.record(as: Fast.self) }
    let items = rows.compactMap { $0.record(as: Item.self) }
    let entries = rows.compactMap { $0.record(as: Entry.self) }

    self.fasts = fasts.sorted { left, right in
      (left.start, left.number) < (right.start, right.number)
    }
    self.items = items.sorted { left, right in left.number < right.number }
    self.entries = entries.sorted { left, right in
      (left.at, left.number) < (right.at, right.number)
    }
    readings = rows.compactMap { $0.record(as: Reading.self) }.oldestFirst
    self.wording = wording
  }
}

extension String {
  /// Sanitized, and with a backslash in front of each of `symbols`.
  func backslashEscaping(_ symbols: String) -> String {
    sanitized.escaping { scalar in
      symbols.unicodeScalars.contains(scalar) ? "\\\(scalar)" : nil
    }
  }
}
