import Posix

/// Which files had the database's names, and how they stood, when the daemon last looked.
///
/// An open file can still be written after it has been removed or renamed, and SQLite does not
/// notice. Whatever was then acknowledged would be gone at the next launch.
struct FileMark {
  /// When the journal was last written.
  private enum JournalTime {
    case seen(SystemClock.Reading)
    /// At some time from this one until the mark was taken.
    case notBefore(SystemClock.Reading)

    var lastSeen: SystemClock.Reading {
      switch self {
      case .seen(let time), .notBefore(let time): time
      }
    }
  }

  /// Looks that follow each other more closely than this leave out the journal's time.
  ///
  /// Once a file's time has been asked for, Linux gives its next write a new one, and a sync may
  /// then have to write the inode too. For commits in a row that costs a tenth of their time.
  ///
  /// What can go unseen is a write that bypasses SQLite, to the journal alone, that keeps its size,
  /// and that falls between two such commits or within a tick of the kernel's clock after the last.
  /// One that falls within a commit could never be seen.
  private static let burstMilliseconds: Int = 2

  private let path: String
  private let takenAt: SystemClock.Reading
  private let file: FileStatus?
  private let journal: FileOutline?
  private let journalTime: JournalTime?

  init(of path: String) throws {
    try self.init(of: path, lastSeen: nil)
  }

  /// Given the journal's time as it was last seen, this does not ask for it again.
  private init(of path: String, lastSeen: SystemClock.Reading?) throws {
    self.path = path
    takenAt = SystemClock.wall.now
    file = try Files.status(path)
    if let lastSeen {
      journal = try Files.outline(path + "-wal")
      journalTime = .notBefore(lastSeen)
    } else {
      let status = try Files.status(path + "-wal")
      journal = status?.outline
      journalTime = status.map { status in .seen(status.modified) }
    }
  }

  /// Looks again, and throws if one of the names has lost its file.
  func renewed() throws -> FileMark {
    let age = SystemClock.wall.milliseconds - takenAt.milliseconds
    let isInBurst = (0..<Self.burstMilliseconds).contains(age)
    let new = try FileMark(of: path, lastSeen: isInBurst ? journalTime?.lastSeen : nil)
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
    guard file?.modified == earlier.file?.modified, file?.size == earlier.file?.size,
      journal?.size == earlier.journal?.size
    else { return true }

    // Within a burst there is no time to compare.
    guard case .seen(let time) = journalTime else { return false }
    switch earlier.journalTime {
    case .seen(let before): return time != before
    case .notBefore(let earliest): return time < earliest || time > earlier.takenAt
    case nil: return true
    }
  }

  /// The same files, as the daemon's own writing has left them.
  func afterOwnWrite() -> FileMark {
    // If they cannot be found now, the next check says so. What was written counts until then.
    (try? renewed()) ?? self
  }
}
