import Core

/// The parts of an import that a connection has sent so far.
///
/// After a part has been refused the whole import is, since it would otherwise be silently short.
struct StagedImport {
  private(set) var rows: [any Row] = []
  /// The size of the lines that the rows came in.
  private(set) var byteCount: Int = 0
  /// Why a part was refused, if one was.
  private(set) var refusal: Refusal?

  /// Adds a part that came in a line of `size` bytes.
  mutating func add(_ part: ImportAction, size: Int) throws {
    if let refusal { throw refusal }
    guard byteCount + size <= Limit.importedFile else {
      throw Refusal(
        .tooLarge, "The records of an import may be \(Limit.importedFile.asSize) as JSON.")
    }
    rows += try part.rows.get()
    guard rows.count <= Limit.records else { throw Refusal.tooManyRecords }
    byteCount += size
  }

  /// Drops the rows, and has every further part refused in the same way, the last one too.
  mutating func fail(with refusal: Refusal) {
    self = StagedImport()
    self.refusal = refusal
  }
}
