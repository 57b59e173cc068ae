internal import CLinux
internal import Glibc

extension Descriptor {
  /// A descriptor that becomes readable when a file in the folder is created, replaced or written.
  ///
  /// - Returns: `nil` if the user has used up the watches that the system allows.
  package static func watching(folder path: String) throws -> Descriptor? {
    let number = try attempt("watch \(path)", unless: EMFILE) {
      inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    }
    guard let number else { return nil }
    let watcher = Descriptor(number)
    let changes = UInt32(IN_CREATE | IN_MOVED_TO | IN_CLOSE_WRITE)
    let watch = try attempt("watch \(path)", unless: ENOSPC) {
      inotify_add_watch(number, path, changes)
    }
    return watch == nil ? nil : watcher
  }
}
