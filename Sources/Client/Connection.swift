import Core
import Host
import Posix

/// The daemon could not be reached, or went away before it answered.
public struct Unreachable: Error, CustomStringConvertible {
  /// What happened, and what to do next.
  public let description: String

  package init(_ description: String) { self.description = description }
}

/// A blocking connection to the daemon.
package final class Connection {
  package static let patience: Int = 60_000

  package let socket: Descriptor
  private var lines: LineBuffer = LineBuffer()

  package init(path: String = Places.socket) throws {
    do {
      try Places.checkSocket(path)
      socket = try Descriptor.connect(to: path)
      guard try socket.isOwnPeer() else {
        throw Unreachable(
          "The socket \(path) belongs to another user, so it is not trusted. Remove it, or set VIGIL_SOCKET."
        )
      }
    } catch let error as SystemError {
      let cure =
        error.code == nil
        ? ""
        : " Start the daemon with \"systemctl --user enable --now vigil.socket\", or run \"vigild\"."
      throw Unreachable("\(error)\(cure)")
    }
  }

  package var hasEnded: Bool { lines.hasEnded }

  /// Sends a request and returns its reply, or throws its refusal.
  @discardableResult
  package func request(_ request: JSON, patience: Int = patience) throws -> JSON {
    try JSON(reply: exchange(request.line, patience: patience)).accepted()
  }

  package func query(
    _ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:], patience: Int = patience
  ) throws
    -> JSON
  {
    try request(
      arguments.reduce(["query": name.json]) { $0.with($1.key, $1.value) }, patience: patience)[
        "value"]
  }

  /// Sends a line and returns the next one.
  package func exchange(_ line: [UInt8], patience: Int = patience) throws -> ArraySlice<UInt8> {
    var rest = line[...]
    while true {
      if let sent = send(rest) { rest.removeFirst(sent) } else { rest = [] }
      if let reply = nextLine() { return reply }
      guard !hasEnded else {
        throw Unreachable(
          "The daemon went away before it answered. \"ctl log\" shows whether a change was made.")
      }
      guard
        try socket.wait(
          for: rest.isEmpty ? .readable : [.readable, .writable], milliseconds: patience)
      else {
        throw Unreachable(
          "The daemon did not answer within \(patience / 1000) seconds. Try \"systemctl --user restart vigil.service\"."
        )
      }
      if try rest.isEmpty || socket.wait(for: .readable, milliseconds: 0) { try fill() }
    }
  }

  /// Sends what fits. `nil` means that the daemon has stopped reading; its reason may still be there to read.
  package func send(_ bytes: ArraySlice<UInt8>) -> Int? {
    bytes.isEmpty ? 0 : try? socket.send(bytes)
  }

  /// Reads once. It blocks unless the socket is ready.
  package func fill() throws { try lines.fill(from: socket) }

  /// A whole line that has been read. A last one that was cut off is not a message.
  package func nextLine() -> ArraySlice<UInt8>? { lines.next(needsNewline: true) }
}

extension JSON {
  package init(reply line: ArraySlice<UInt8>) throws {
    do { try self.init(parsing: line) } catch {
      throw Unreachable("What answers at the socket is not Vigil. \(error)")
    }
  }

  package func accepted() throws -> JSON {
    guard self["ok"] == true else { throw Refusal(reply: self) }
    return self
  }
}
