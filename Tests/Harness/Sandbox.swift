import Client
import Core
import Glibc
import Posix

/// A user's home in a temporary folder, with the built programs on its PATH.
///
/// Each sandbox has its own daemon, socket, database and configuration, so tests can run side by
/// side. Programs run in the home, and see `environment` and no other variable.
package final class Sandbox {
  private static let configPath: String = ".config/vigil/config.ini"
  /// How many characters of a program's output an error quotes.
  private static let quotedLength: Int = 2000

  package var environment: [String: String]
  private let folder: TemporaryFolder
  private var latestDaemon: Child?
  private var earlierLogs: String = ""
  private var childCount: Int = 0

  /// Makes a home, with `config` as its `config.ini`, and starts the daemon unless told not to.
  ///
  /// `binaries` is the folder that has `vigild` and `ctl`.
  package init(config: String? = nil, starts: Bool = true, binaries: String = Project.binaries)
    throws
  {
    folder = try TemporaryFolder()
    environment = [
      "HOME": folder.path,
      "XDG_RUNTIME_DIR": folder.path + "/run",
      "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(folder.path)/run/system-bus",
      "TZ": "Europe/Berlin",
      "LANG": "C.UTF-8",
      "PATH": "\(binaries):/usr/bin:/usr/sbin:/bin:\(Environment["PATH"] ?? "")",
    ]
    try Files.makeFolder(root + "/run")
    try Files.makeFolder(root + "/.output")
    if let config { try write(config, to: Self.configPath) }
    if starts { try start() }
  }

  // MARK: Places

  package var root: String { folder.path }
  package var socket: String { root + "/run/vigil/socket" }
  package var data: String { root + "/.local/share/vigil" }
  package var database: String { data + "/vigil.db" }

  // MARK: The daemon

  /// The daemon that was started last. It may have ended since.
  package var daemon: Child {
    get throws {
      guard let latestDaemon else { throw HarnessError("No daemon was started.") }
      return latestDaemon
    }
  }

  /// What the daemon has logged, in all its launches.
  package var daemonLogs: String { earlierLogs + (latestDaemon?.errors ?? "") }

  /// Starts the daemon, under `wrapper` if there is one, and waits until it answers.
  package func start(under wrapper: [String] = []) throws {
    let daemon = try spawn(wrapper + ["vigild"])
    earlierLogs = daemonLogs
    latestDaemon = daemon
    try eventually(seconds: 60) {
      if daemon.hasExited { return true }
      return try !connect().query("version").isNull
    }
    if daemon.hasExited { throw HarnessError("vigild ended: \(daemon.errors)") }
  }

  package func restart(_ signal: Int32 = SIGTERM) throws {
    try daemon.stop(signal)
    try start()
  }

  /// Rewrites `config.ini`, and waits until the daemon has read it.
  package func configure(_ text: String) throws {
    let before = try reloadCount()
    try write(text, to: Self.configPath)
    try daemon.signal(SIGHUP)
    try eventually { try reloadCount() > before }
  }

  /// How many reloads the daemon has logged, whether it took the new settings or not.
  private func reloadCount() throws -> Int {
    try daemon.errors.lines.count { line in
      line.hasSuffix("Reloaded.") || line.hasSuffix("settings stay.")
    }
  }

  // MARK: Programs

  /// Starts a program, and does not wait for it.
  package func spawn(_ arguments: [String], input: Descriptor? = nil) throws -> Child {
    childCount += 1
    // Going through env changes the folder, and finds the program on the sandbox's own PATH.
    let command = ["/usr/bin/env", "-C", root] + arguments
    let variables = environment.map { name, value in "\(name)=\(value)" }
    let input = try input ?? Descriptor(path: "/dev/null")
    return try Child(command, environment: variables, in: folder, number: childCount, input: input)
  }

  /// Runs a program to its end, and throws unless it exits with `status`.
  @discardableResult
  package func run(
    _ arguments: [String], input: String? = nil, status: Int32 = 0, seconds: Int = 120
  ) throws -> Child {
    let inputFile = try input.map { text in try Descriptor.memory(holding: Array(text.utf8)) }
    let child = try spawn(arguments, input: inputFile)
    let actual = try child.wait(seconds: seconds)
    guard actual == status else {
      let output = child.output.suffix(Self.quotedLength)
      let errors = child.errors.suffix(Self.quotedLength)
      throw HarnessError("\(arguments) exited with \(actual), not \(status): \(output) \(errors)")
    }
    return child
  }

  @discardableResult
  package func ctl(
    _ arguments: String..., input: String? = nil, status: Int32 = 0
  ) throws -> Child {
    try run(["ctl"] + arguments, input: input, status: status)
  }

  /// Runs a bash script, which stops at the first command that fails.
  @discardableResult
  package func shell(_ script: String, status: Int32 = 0, seconds: Int = 120) throws -> Child {
    try run(["bash", "-euo", "pipefail", "-c", script], status: status, seconds: seconds)
  }

  // MARK: Files

  /// Writes a file under the home. One that begins with `#!` is made executable.
  package func write(_ text: String, to path: String) throws {
    try Files.makeFolder(Files.folder(of: root + "/" + path))
    let mode = text.hasPrefix("#!") ? "700" : "600"
    // Another program does the writing. If the file were open here while a parallel test forks,
    // that test's child would hold it open too, and running it would fail as "text file busy".
    try run(["install", "-m", mode, "/dev/stdin", path], input: text)
  }

  /// Reads a file under the home.
  package func read(_ path: String) throws -> String {
    try Project.text(root + "/" + path)
  }

  /// Installs a shell script as a hook.
  package func hook(_ name: String, _ script: String) throws {
    try write("#!/bin/sh\n\(script)\n", to: ".config/vigil/hooks/" + name)
  }
}
