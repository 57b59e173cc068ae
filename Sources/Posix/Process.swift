import CLinux
import Glibc

package enum Process {
  /// Starts a program, with no shell in between, default signals, and no descriptors but `streams` as 0, 1 and 2.
  package static func spawn(
    _ arguments: [String], environment: [String] = Environment.all,
    streams: [Descriptor] = [.input, .output, .error],
    inOwnGroup: Bool = false
  ) throws -> pid_t {
    var (actions, attributes, signals) = (
      posix_spawn_file_actions_t(), posix_spawnattr_t(), sigset_t()
    )
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let (argv, envp) = (arguments.map { strdup($0) }, environment.map { strdup($0) })
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for string in argv + envp { free(string) }
    }
    for (target, stream) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, stream.number, Int32(target))
    }
    vigil_close_from(&actions, 3)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(
      &attributes,
      Int16(
        POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (inOwnGroup ? POSIX_SPAWN_SETPGROUP : 0)))
    var process: pid_t = 0
    let code = posix_spawnp(
      &process, arguments[0], &actions, &attributes, argv + [nil], envp + [nil])
    guard code == 0 else { throw SystemError("run \(arguments[0])", code: code) }
    return process
  }

  /// Waits for a process, and returns its exit status, or 128 plus the signal that ended it.
  package static func wait(for process: pid_t) throws -> Int32 {
    var status: Int32 = 0
    try attempt("wait for a process") { waitpid(process, &status, 0) }
    return status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F
  }
}
