import CLinux
import Core
import Glibc
import Host
import Posix

/// Runs `vigild`, and returns its exit status.
package func launch(arguments: [String]) -> Int32 {
  func say(_ text: String, to stream: Descriptor = .output) throws {
    try stream.write(Array((text + "\n").utf8))
  }
  umask(0o077)
  do {
    switch (arguments.first, arguments.count) {
    case (nil, _):
      try prepareProcess()
      try Loop.enter { try Daemon().run() }
    case ("--version", 1): try say("vigild \(Version.release)")
    case ("--help", 1), ("-h", 1):
      try say(
        "Usage: vigild [OPTION]\n\n\(DaemonUsage.summary)\n\n"
          + DaemonUsage.options.map { "  \($0)\n      \($1)" }.joined(separator: "\n"))
    case ("--restore", 1...2):
      try say(Backups(data: Places.data).restore(from: arguments.dropFirst().first))
    default:
      try say(
        "vigild: Unknown arguments \(arguments.joined(separator: " ").quoted). See \"vigild --help\".",
        to: .error)
      return 2
    }
    return 0
  } catch {
    let reason =
      error is StorageError
      ? Refusal(storage: error, path: Database.path(in: Places.data)).message : "\(error)"
    try? say("vigild: \(reason)", to: .error)
    return 1
  }
}

private func prepareProcess() throws {
  // Blocked before any thread starts, so that they all reach the event loop.
  var signals = sigset_t()
  for number in [SIGTERM, SIGINT, SIGHUP, SIGCHLD] { sigaddset(&signals, number) }
  try attempt("block signals") { sigprocmask(SIG_BLOCK, &signals, nil) }
  signal(SIGCHLD, SIG_DFL)
  // Each of these then fails the call in question, which is reported.
  for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }

  var descriptors = rlimit()
  let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
  try attempt("read the descriptor limit") { getrlimit(resource, &descriptors) }
  descriptors.rlim_cur = max(
    descriptors.rlim_cur, min(descriptors.rlim_max, rlim_t(Limit.connections * 2)))
  try attempt("raise the descriptor limit") { setrlimit(resource, &descriptors) }

  // Large buffers go back to the system when freed, and threads do not each keep an arena.
  mallopt(M_MMAP_THRESHOLD, 1 << 20)
  mallopt(M_ARENA_MAX, 2)
}
