import Posix

/// Which files had the database's names, and how they stood, when the daemon last looked.
///
/// An open file can still be written after it has been removed or renamed, and SQLite does not
/// notice. Whatever was then acknowledged would be gone at the next launch.
struct FileMark {
  private let path: String
  private let file: FileStatus?
  private let journal: FileStatus?

  init(of path: String) throws {
    self.path = path
    file = try Files.status(path)
    journal = try Files.status(path + "-wal")
  }

  var journalSize: Int { journal?.size ?? 0 }

  /// Looks again, and throws if one of the names has lost its file.
  func renewed() throws -> FileMark {
    let new = try FileMark(of: path)
    guard new.file != nil else { throw StorageError(.displaced, "it was removed while in use") }
    guard new.file?.identity == file?.identity else {
      throw StorageError(.displaced, "it was replaced while in use")
    }
    guard new.journal?.identity == journal?.identity else {
      throw StorageError(.displaced, "its journal was removed while in use")
    }
    return new
  }

  /// Whether either file has been written to since an earlier mark.
  func wasWritten(since earlier: FileMark) -> Bool {
    [(file, earlier.file), (journal, earlier.journal)].contains { now, before in
      now?.modified != before?.modified || now?.size != before?.size
    }
  }

  /// The same files, as the daemon's own writing has left them.
  func afterOwnWrite() -> FileMark {
    // If they cannot be found now, the next check says so. What was written counts until then.
    (try? renewed()) ?? self
  }
}
