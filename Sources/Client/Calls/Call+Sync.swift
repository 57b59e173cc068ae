import Core

/// Which side of a sync conflict to keep.
@nonexhaustive
public enum ConflictVersion: String, Sendable {
  /// What the store shows now. For an overlap, that is both fasts.
  case current
  /// What the merge set aside.
  case other
  /// Of two fasts that overlap, only the one that starts first.
  case earlier
  /// Of two fasts that overlap, only the one that starts last.
  case later
}

// Most of these only begin their work. The `sync` query says when it has ended, and how it went.
extension Call<JSON> {
  /// Makes a key, and begins to sync through a folder's whole path or a WebDAV address.
  public static func setUpSync(at target: String) -> Call {
    Call("sync.setup", ["target": target.json])
  }

  /// Begins to join the machines that sync through `target`, with the first one's join code.
  public static func joinSync(at target: String, code: String) -> Call {
    Call("sync.join", ["target": target.json, "code": code.json])
  }

  /// Begins a whole round, both ways.
  public static var syncNow: Call { Call("sync.now") }

  /// Settles the conflict that has this id in the `sync.conflicts` query, on every machine.
  public static func settleConflict(_ id: String, keeping version: ConflictVersion) -> Call {
    Call("sync.keep", ["id": id.json, "version": version.rawValue.json])
  }

  /// Settles a conflict over an unfinished fast, which goes into the history with this end.
  public static func settleConflict(_ id: String, endingAt end: Instant) -> Call {
    Call("sync.keep", ["id": id.json, "version": "other", "end": end.json])
  }

  /// Takes back the merge that has this revision in the `sync.log` query, or else the latest.
  public static func undoMerge(_ rev: Int? = nil) -> Call {
    Call("sync.undo", ["rev": rev?.json])
  }

  /// Begins to move to a new key. The other machines stop until they join again.
  public static var moveSyncToNewKey: Call { Call("sync.rekey") }

  /// Stops syncing, and removes the key. The records stay.
  public static var leaveSync: Call { Call("sync.leave") }
}
