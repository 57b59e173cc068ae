import Client
import Core
import Glibc
import Posix

/// A user's home in a temporary folder, with the built programs on its PATH.
package final class Sandbox {
  private let folder: TemporaryFolder
  package var environment: [String: String]
  private var running: Child?
  private var children: Int = 0

  package init(config: String? = nil, starts: Bool = true) throws {
    folder = try TemporaryFolder()
    let root = folder.path
    environment = [
      "HOME": root, "XDG_RUNTIME_DIR": root + "/run", "TZ": "Europe/Berlin", "LANG": "C.UTF-8",
      "PATH": "\(Project.binaries):/usr/bin:/usr/sbin:/bin:\(Environment["PATH"] ?? "")",
    ]
    for folder in ["/run", "/.output"] { try Files.makeFolder(root + folder) }
    if let config { try write(config, to: ".config/vigil/config.ini") }
    if starts { try start() }
  }

  package var root: String { folder.path }

  package var socket: String { root + "/run/vigil/socket" }
  package var data: String { root + "/.local/share/vigil" }
  package var database: String { data + "/vigil.db" }
  package var daemon: Child { get throws { try running ?! HarnessError("No daemon was started.") } }

  /// Starts the daemon, under `wrapper` if there is one, and waits until it answers.
  package func start(under wrapper: [String] = []) throws {
    let daemon = try spawn(wrapper + ["vigild"])
    running = daemon
    try eventually(seconds: 60) { try daemon.hasExited || !connect().query("version").isNull }
    if daemon.hasExited { throw HarnessError("vigild ended: \(daemon.errors)") }
  }

  package func restart(_ signal: Int32 = SIGTERM) throws {
    try daemon.stop(signal)
    try start()
  }

  /// Rewrites `config.ini`, and waits until the daemon has read it.
  package func configure(_ text: String) throws {
    let reloads = {
      try self.daemon.errors.lines.count {
        $0.hasSuffix("Reloaded.") || $0.hasSuffix("settings stay.")
      }
    }
    let before = try reloads()
    try write(text, to: ".config/vigil/config.ini")
    try daemon.signal(SIGHUP)
    try eventually { try reloads() > before }
  }

  package func connect() throws -> Connection { try Connection(path: socket) }

  @discardableResult
  package func send(_ request: JSON) throws -> JSON { try connect().request(request) }
  package func get(_ pointer: String) throws -> JSON { try send(["get": pointer.json])["value"] }
  package var rev: Int { get throws { try Int(json: send(["get": "/filter"])["rev"]) } }

  /// The refusal that a request meets, or `nil` if it is carried out.
  package func refusal(_ request: JSON) throws -> Refusal? {
    do { try send(request) } catch let refusal as Refusal { return refusal }
    return nil
  }

  package func spawn(_ arguments: [String], input: Descriptor? = nil) throws -> Child {
    children += 1
    return try Child(
      ["/usr/bin/env", "-C", root] + arguments, environment: environment.map { "\($0)=\($1)" },
      in: folder,
      number: children,
      input: input ?? Descriptor(path: "/dev/null"))
  }

  /// Runs a program to its end, and throws unless it exits with `status`.
  @discardableResult
  package func run(
    _ arguments: [String], input: String? = nil, status: Int32 = 0, seconds: Int = 120
  ) throws -> Child {
    let child = try spawn(arguments, input: input.map { try .memory(holding: Array($0.utf8)) })
    let actual = try child.wait(seconds: seconds)
    guard actual == status else {
      throw HarnessError(
        "\(arguments) exited with \(actual), not \(status): \(child.output.suffix(2000)) \(child.errors.suffix(2000))"
      )
    }
    return child
  }

  @discardableResult
  package func ctl(_ arguments: String..., input: String? = nil, status: Int32 = 0) throws -> Child
  {
    try run(["ctl"] + arguments, input: input, status: status)
  }

  @discardableResult
  package func shell(_ script: String, status: Int32 = 0, seconds: Int = 120) throws -> Child {
    try run(["bash", "-euo", "pipefail", "-c", script], status: status, seconds: seconds)
  }

  /// Writes a file under the home. One that begins with `#!` is made executable.
  package func write(_ text: String, to path: String) throws {
    try Files.makeFolder(Files.folder(of: root + "/" + path))
    // Another program writes it: were it open here while a parallel test forks, running it would fail as busy.
    try run(
      ["install", "-m", text.hasPrefix("#!") ? "700" : "600", "/dev/stdin", path], input: text)
  }

  package func read(_ path: String) throws -> String { try Project.text(root + "/" + path) }
  package func hook(_ name: String, _ script: String) throws {
    try write("#!/bin/sh\n\(script)\n", to: ".config/vigil/hooks/" + name)
  }
}

extension Connection {
  /// The next line, as JSON.
  package func receive() throws -> JSON { try JSON(reply: exchange([])) }

  /// Sends requests without waiting, and returns their replies.
  @discardableResult
  package func pipeline(_ requests: [JSON]) throws -> [JSON] {
    try stride(from: 0, to: requests.count, by: 500).flatMap { start in
      let group = requests[start...].prefix(500)
      try socket.write(group.flatMap(\.line))
      return try group.map { _ in try receive() }
    }
  }
}
