import Core

/// Bounds a table by its number of rows and by their bytes, in occasional sweeps.
struct Retention {
  struct SizedRow {
    let number: Int
    let size: Int
  }

  private let rowLimit: Int
  private let byteLimit: Int
  /// It starts as due, so that a daemon which is often restarted sweeps too.
  private var rowsSinceSweep: Int = Limit.rowsBetweenTrims
  private var bytesSinceSweep: Int = 0

  init(rowLimit: Int, byteLimit: Int) {
    self.rowLimit = rowLimit
    self.byteLimit = byteLimit
  }

  /// Counts a new row, and says whether to sweep now.
  mutating func isSweepDue(afterAdding size: Int) -> Bool {
    rowsSinceSweep += 1
    bytesSinceSweep += size
    guard rowsSinceSweep >= Limit.rowsBetweenTrims || bytesSinceSweep >= Limit.bytesBetweenTrims
    else { return false }
    rowsSinceSweep = 0
    bytesSinceSweep = 0
    return true
  }

  /// The number of the newest row that is past a limit, given all rows with the newest first.
  ///
  /// The largest row's bytes do not count, so a big import can be undone and pushes out no others.
  func newestToDrop(of rows: [SizedRow]) -> Int? {
    var total = 0
    var largest = 0
    for (index, row) in rows.enumerated() {
      total += row.size
      largest = max(largest, row.size)
      if index >= rowLimit || total - largest > byteLimit { return row.number }
    }
    return nil
  }
}

extension Retention.SizedRow {
  /// Reads the columns `number` and `size`. A damaged size must not overflow their sum.
  init(_ row: Columns) throws {
    let sizes = 0...4096.mebibytes
    self.init(number: try row.int("number"), size: try row.int("size").clamped(to: sizes))
  }
}
