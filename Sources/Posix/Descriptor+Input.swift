internal import Glibc

/// What can be told about standard input without reading it.
extension Descriptor {
  /// Whether the parent process has the same file or pipe as its own standard input.
  package var isInheritedInput: Bool {
    var own = stat()
    var parents = stat()
    // A parent of another user, such as sshd, cannot be looked at. Such a one makes its own pipes.
    guard fstat(number, &own) == 0, stat("/proc/\(getppid())/fd/0", &parents) == 0 else {
      return false
    }
    return FileStatus(own).identity == FileStatus(parents).identity
  }

  package var hasUnreadBytes: Bool {
    var count: Int32 = 0
    return ioctl(number, UInt(FIONREAD), &count) == 0 && count > 0
  }
}
