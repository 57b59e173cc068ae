internal import CLinux
internal import Glibc

/// Other processes, which this one starts.
package enum Process {
  package typealias ID = Int32

  /// Starts a program, with no shell in between and with default signals.
  ///
  /// - Parameters:
  ///   - arguments: The program, which is looked for in `PATH`, and its arguments.
  ///   - environment: Its variables, as `NAME=value`.
  ///   - streams: Its input, output and error streams. It gets no other descriptor.
  ///   - inOwnGroup: Makes it the leader of a process group, for `killGroup(ledBy:)`.
  /// - Returns: Its id, which must be waited for.
  /// - Throws: `SystemError` if it cannot be started.
  package static func spawn(
    _ arguments: [String], environment: [String] = Environment.all,
    streams: [Descriptor] = [.input, .output, .error], inOwnGroup: Bool = false
  ) throws -> ID {
    var actions = fileActions(passing: streams)
    defer { posix_spawn_file_actions_destroy(&actions) }
    var attributes = attributes(inOwnGroup: inOwnGroup)
    defer { posix_spawnattr_destroy(&attributes) }
    let cArguments = arguments.map { strdup($0) }
    let cEnvironment = environment.map { strdup($0) }
    defer {
      for string in cArguments + cEnvironment { free(string) }
    }

    var id: ID = 0
    let program = arguments[0]
    let code = withExtendedLifetime(streams) {
      posix_spawnp(&id, program, &actions, &attributes, cArguments + [nil], cEnvironment + [nil])
    }
    guard code == 0 else { throw SystemError("run \(program)", code: ErrorNumber(rawValue: code)) }
    return id
  }

  /// Waits for a process, and returns its exit status as a shell would report it.
  package static func wait(for id: ID) throws -> Int32 {
    var info = siginfo_t()
    try attempt("wait for a process") { waitid(P_PID, id_t(id), &info, WEXITED) }
    let status = info._sifields._sigchld.si_status
    if info.si_code == Int32(CLD_EXITED) { return status }
    // The status is the signal that ended it.
    let shellsSignalBase: Int32 = 128
    return shellsSignalBase + status
  }

  /// The same, or `nil` if the process is still running after `patience`.
  package static func wait(for id: ID, atMost patience: Duration) throws -> Int32? {
    let pause = Duration.milliseconds(10)
    for _ in 0..<Int(patience / pause) {
      if try hasEnded(id) { return try wait(for: id) }
      Thread.sleep(for: pause)
    }
    return nil
  }

  /// It leaves the exit status for `wait` to collect.
  package static func hasEnded(_ id: ID) throws -> Bool {
    var info = siginfo_t()
    try attempt("wait for a process") {
      waitid(P_PID, id_t(id), &info, WEXITED | WNOHANG | WNOWAIT)
    }
    return info._sifields._sigchld.si_pid != 0
  }

  /// Ends a process that was started in its own group, and whatever it started in turn.
  package static func killGroup(ledBy id: ID) {
    // This fails only if they have all ended already.
    kill(-id, SIGKILL)
  }

  private static func fileActions(passing streams: [Descriptor]) -> posix_spawn_file_actions_t {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    for (target, stream) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, stream.number, Int32(target))
    }
    vigil_close_from(&actions, STDERR_FILENO + 1)
    return actions
  }

  /// A child would otherwise inherit the signals that this process blocks or ignores.
  private static func attributes(inOwnGroup: Bool) -> posix_spawnattr_t {
    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    var noSignals = sigset_t()
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    var allSignals = sigset_t()
    sigfillset(&allSignals)
    posix_spawnattr_setsigdefault(&attributes, &allSignals)

    var flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
    if inOwnGroup { flags |= POSIX_SPAWN_SETPGROUP }
    posix_spawnattr_setflags(&attributes, Int16(flags))
    return attributes
  }
}
