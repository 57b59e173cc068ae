import Basics
internal import CLinux
internal import Glibc

/// Tells when a path may lead to other content: its file is saved, replaced, made or removed, or
/// that happens to a folder or link on the way to it.
///
/// inotify watches files and not names. So this watches each file on the way, and has to be renewed
/// after every event. While the file exists, nothing else in its folder causes one.
package final class PathWatch {
  /// The kernel follows no more links than this either.
  private static let linkLimit: Int = 40

  private static let goingAway: UInt32 = UInt32(IN_MOVE_SELF | IN_DELETE_SELF)
  /// Removing a file that is open, or has another name, changes only its attributes. Single writes
  /// are left out, since a file is not whole until it is closed.
  private static let beingSaved: UInt32 = goingAway | UInt32(IN_ATTRIB | IN_CLOSE_WRITE)
  private static let gainingEntry: UInt32 = UInt32(IN_CREATE | IN_MOVED_TO)
  private static let changingEntries: UInt32 = UInt32(
    IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_ATTRIB)

  /// Becomes readable after a change, and stays so until `renew`.
  package let descriptor: Descriptor
  private let path: String
  private let includesEntries: Bool
  private var watches: Set<Int32> = []

  /// `path` must be absolute, and need not exist. With `includingEntries` it is a folder, and the
  /// files in it count too.
  package init(_ path: String, includingEntries: Bool = false) throws {
    self.path = path
    includesEntries = includingEntries
    let number = try attempt("watch \(path)") { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) }
    descriptor = Descriptor(number)
    try renew()
  }

  /// Forgets the changes so far, and watches the path as it is now. Read the file after this.
  package func renew() throws {
    for watch in exchange(&watches, with: []) {
      // This fails for a file that has gone, whose watch has gone with it.
      inotify_rm_watch(descriptor.number, watch)
    }
    var events: [UInt8] = []
    while try descriptor.read(into: &events) != nil {
      events = []
    }
    try watchEachStep()
  }

  /// Follows the path as the kernel does, up to the first name that is missing.
  private func watchEachStep() throws {
    var folder = "/"
    var names = Self.names(in: path)[...]
    var linkCount = 0
    while let name = names.popFirst(), linkCount < Self.linkLimit {
      let step = folder + name
      guard let kind = try watchEntry(step, in: folder) else { return }
      switch kind {
      case .folder:
        folder = step + "/"
      case .link:
        linkCount += 1
        // A link that has just been replaced has caused an event, which leads here again.
        guard let target = try? Files.target(ofLink: step) else { return }
        if target.hasPrefix("/") { folder = "/" }
        names = Self.names(in: target) + names
      case .file, .socket, .other:
        return
      }
    }
    if includesEntries { _ = try add(folder, for: Self.goingAway | Self.changingEntries) }
  }

  /// Watches what is at `step` and returns its kind, or else watches its folder for it to appear.
  private func watchEntry(_ step: String, in folder: String) throws -> FileStatus.Kind? {
    // The folder is watched first, so that an entry which appears meanwhile is not missed.
    let isFolderWatched = try add(folder, for: Self.goingAway | Self.gainingEntry)
    guard let kind = try Files.status(step, followsLinks: false)?.kind else { return nil }
    let events = kind == .folder ? Self.goingAway : Self.beingSaved
    let isWatched = try add(step, for: events)
    if isFolderWatched, isWatched { _ = try add(folder, for: Self.goingAway) }
    return kind
  }

  /// Sets what a file is watched for, and says whether that worked.
  ///
  /// It does not for a file that has just gone, or for a folder that may be entered but not read.
  private func add(_ file: String, for events: UInt32) throws -> Bool {
    let watch = inotify_add_watch(descriptor.number, file, events | UInt32(IN_DONT_FOLLOW))
    guard watch < 0 else {
      watches.insert(watch)
      return true
    }
    let code = errno
    if code == ENOENT || code == EACCES { return false }
    throw SystemError("watch \(file)", code: ErrorNumber(rawValue: code))
  }

  private static func names(in path: String) -> [String] {
    path.split(separator: "/").map { String($0) }
  }
}
