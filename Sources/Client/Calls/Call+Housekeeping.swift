import Core

extension Call<JSON> {
  /// Takes back the latest action.
  public static var undo: Call { Call("undo") }

  /// Takes back the action whose reply had this revision. Later ones stay.
  public static func undo(rev: Int) -> Call { Call("undo", ["rev": rev.json]) }

  /// Brings back what undo took.
  public static var redo: Call { Call("redo") }

  /// Brings back what the undo took whose reply had this revision.
  public static func redo(rev: Int) -> Call { Call("redo", ["rev": rev.json]) }

  /// Returns everything to its defaults. It is refused unless confirmed, and can be undone.
  public static func wipe(confirm: Bool) -> Call {
    Call("wipe", ["confirm": confirm.json])
  }

  /// Erases the log, undo steps, deleted text and backups for good. It is refused unless confirmed.
  ///
  /// It is also refused while there are open conflicts, drafts or rows that were set aside, unless
  /// it is to `discard` those.
  public static func purge(confirm: Bool, discard: Bool? = nil) -> Call {
    Call("purge", ["confirm": confirm.json, "discard": discard?.json])
  }
}
