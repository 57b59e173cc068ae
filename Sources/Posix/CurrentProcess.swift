internal import CLinux
internal import Glibc

/// This process: who it is, and how the system treats it.
package enum CurrentProcess {
  package static var id: Int { Int(getpid()) }
  package static var userID: Int { Int(getuid()) }

  /// The name that it was started by, without the folder.
  package static let name = String(CommandLine.arguments.first?.split(separator: "/").last ?? "")

  /// The name of the machine that it runs on.
  package static var hostName: String {
    var system = utsname()
    uname(&system)
    return withUnsafeBytes(of: system.nodename) { name in
      String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    }
  }

  package static func exit(status: Int32) -> Never {
    Glibc.exit(status)
  }

  /// Stops as Ctrl-Z would have, for a process that blocks that signal. It returns once continued.
  ///
  /// Where no shell could continue it, the kernel does not stop it, and it returns at once.
  package static func suspend() throws {
    var set = Signal.set(of: [.suspend])
    try attempt("stop") { raise(Signal.suspend.number) }
    try attempt("stop") { sigprocmask(SIG_UNBLOCK, &set, nil) }
    try Signal.block([.suspend])
  }

  /// From now on, whatever is created is private, also when a library creates it.
  package static func createFilesPrivately() {
    umask(Permissions.ofOthers)
  }

  /// Allows `count` open descriptors, or as many as the system grants. It never lowers the limit.
  package static func raiseDescriptorLimit(to count: Int) throws {
    let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    var limit = rlimit()
    try attempt("read the descriptor limit") { getrlimit(resource, &limit) }
    let granted = min(rlim_t(count), limit.rlim_max)
    limit.rlim_cur = max(limit.rlim_cur, granted)
    try attempt("raise the descriptor limit") { setrlimit(resource, &limit) }
  }
}

/// The C library's memory allocator.
package enum Allocator {
  /// Keeps a long-lived process small.
  ///
  /// - Parameters:
  ///   - largeBlock: A block of this many bytes or more goes back to the system when it is freed.
  ///   - arenas: How many pools all threads share, in place of one for each.
  package static func configure(largeBlock: Int, arenas: Int) {
    mallopt(M_MMAP_THRESHOLD, Int32(largeBlock))
    mallopt(M_ARENA_MAX, Int32(arenas))
  }

  /// Gives memory that has been freed back to the system.
  package static func trim() {
    malloc_trim(0)
  }
}
