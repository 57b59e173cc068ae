import Core
import Harness
import Posix

/// The action that stands for any small change.
let addTodo: [UInt8] = (["action": "todo.add", "text": "Buy salt in town"] as JSON).line

/// The one client that talks to both Vigil and Redis, so that it costs both the same.
///
/// It parses nothing, and only counts lines.
struct LineClient {
  private let socket: Descriptor

  init(_ path: String) throws {
    socket = try .connect(to: path)
  }

  /// Sends a request, and waits for that many lines in reply.
  func call(_ request: [UInt8], lines: Int = 1) throws {
    try socket.write(request)
    try read(lines: lines)
  }

  /// Waits for that many lines. It throws at a refusal, as timing those would prove nothing.
  func read(lines: Int) throws {
    var bytes: [UInt8] = []
    var linesSeen = 0
    while linesSeen < lines {
      bytes.removeAll(keepingCapacity: true)
      let hasEnded = try socket.read(into: &bytes) == 0
      let isRedisError = lines == 1 && bytes.first == .ascii("-")
      let isVigilRefusal = bytes.starts(with: #"{"ok":false"#.utf8)
      if hasEnded || isRedisError || isVigilRefusal {
        throw HarnessError("The server refused: \(String(decoding: bytes, as: UTF8.self))")
      }
      linesSeen += bytes.count { $0 == .newline }
    }
  }
}
