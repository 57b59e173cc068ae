/// An import, or one part of a large one.
///
/// A request line is limited, so a large import comes in parts. The daemon collects their rows on
/// the connection, and adds them to the last part, which is then one change.
package struct ImportAction: ClientAction {
  /// Whether more parts are to follow.
  package let isPart: Bool
  package let isDryRun: Bool
  /// Whether the result lists every record that was there already, and not only the first ones.
  package var listsAllMatches: Bool = false
  /// The records, or why they cannot be read.
  ///
  /// A faulty part is still known to be a part, so that the whole import can be refused with it.
  package private(set) var rows: Result<[any Row], Refusal>

  package init(
    isPart: Bool, isDryRun: Bool, listsAllMatches: Bool = false, rows: Result<[any Row], Refusal>
  ) {
    self.isPart = isPart
    self.isDryRun = isDryRun
    self.listsAllMatches = listsAllMatches
    self.rows = rows
  }

  package var isUndoable: Bool { true }
  package var mayBeLarge: Bool { true }

  /// Puts the rows of the earlier parts before its own.
  package mutating func prepend(_ earlier: [any Row]) {
    rows = rows.map { own in earlier + own }
  }

  package func reduce(in transaction: inout Transaction) throws -> ActionResult {
    guard !isPart else {
      throw Refusal.invalid("An import can be staged only by itself, on a connection.")
    }
    let archive = ArchiveContents(rows: try rows.get())
    try Self.checkSize(of: archive.rows)
    if isDryRun {
      var trial = transaction
      return ActionResult(try trial.merge([archive], listsAllMatches: listsAllMatches).json)
    }
    let editsBefore = transaction.edits.count
    let report = try transaction.merge([archive], listsAllMatches: listsAllMatches)
    var result = ActionResult(report.json)
    // An import that only noted what matched has changed nothing that the user could see.
    result.changedNothing = !transaction.edits[editsBefore...].contains(where: \.isLogged)
    if !result.changedNothing { transaction.raise(.import) }
    return result
  }

  private static func checkSize(of rows: [any Row]) throws {
    guard rows.count <= Limit.records else { throw Refusal.tooManyRecords }
    let elementCount = rows.reduce(0) { count, row in count + row.listLength }
    guard elementCount <= Limit.listElements else {
      throw Refusal(
        .tooLarge,
        """
        The records of an import may have \(Limit.listElements.grouped) tags, notes and links in all, and \
        these have \(elementCount.grouped).
        """)
    }
  }
}
