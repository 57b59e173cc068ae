import Core

/// A failure of the database, or of the disk under it.
package struct StorageError: Error, CustomStringConvertible {
  package enum Kind: Sendable {
    /// The file is not a sound Vigil database. Nothing more is written to it.
    case damaged
    /// The file has a later release's format.
    case newer
    /// There is no file, but there are backups of one.
    case missing
    /// The open file, or its journal, no longer has its name. It can still be read.
    case displaced
    /// Something else has been written over the open file.
    case overwritten
    /// Another program has changed the open file through SQLite, so that is still sound.
    case altered
    /// Another program holds a lock on it.
    case locked
    /// Another daemon has the database.
    case inUse
    /// Anything that may pass, such as a full disk.
    case other

    /// Whether an open database has to be given up after it.
    package var endsUse: Bool { [.damaged, .displaced, .overwritten, .altered].contains(self) }
  }

  package let kind: Kind
  /// The cause, as a part of a sentence.
  package let description: String

  init(_ kind: Kind, _ description: String) {
    self.kind = kind
    self.description = description
  }
}

extension Refusal {
  /// A failure of the database at `path` as users see it: the file, the cause and the cure.
  package init(storage error: any Error, path: String) {
    switch error {
    case let refusal as Refusal:
      self = refusal
    case let error as StorageError where error.kind == .damaged:
      self.init(
        .storage,
        """
        The database \(path) is damaged: \(error). It was left untouched. \
        Run "vigild --restore" to go back to the newest backup.
        """)
    case let error as StorageError where error.kind == .missing:
      self.init(
        .storage,
        """
        The database \(path) is missing, but there are backups of it. \
        Run "vigild --restore" to go back to the newest, or "vigild --new" to begin an empty store.
        """)
    case let error as StorageError:
      self.init(.storage, "The database \(path) cannot be used: \(error). Nothing was changed.")
    default:
      self.init(.storage, "The database \(path) cannot be used. \(error)")
    }
  }
}
