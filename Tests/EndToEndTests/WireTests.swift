import Client
import Core
import Glibc
import Harness
import Posix
import Testing

/// Lines on the socket: each request gets one reply, in order.
struct WireTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func badLinesGetErrorsAndRepliesKeepTheirOrder() throws {
    let replies = try sendWithSocat([
      #"{"action":"start"}"# + "\r",
      "",
      " nonsense",
      "[]",
      #"{"get":"/nope"}"#,
      #"{"action":"start"}"#,
      #"{"get":"/timers/fast/phase"}"#,
    ])

    // The blank line gets no reply.
    let codes = replies.map { $0["error"]["code"] }
    #expect(codes == [.null, "bad_request", "bad_request", "not_found", "already_running", .null])
    #expect(replies.last == ["ok": true, "rev": 1, "value": "running"])
  }

  @Test func aReplyEchoesTheRef() throws {
    let replies = try sendWithSocat([#"{"action":"start","ref":1}"#])
    #expect(replies.first?["ref"] == 1)
  }

  @Test func aRefusalEchoesTheRef() throws {
    let replies = try sendWithSocat([#"{"get":"/nope","ref":"r"}"#])
    #expect(replies.first?["ref"] == "r")
  }

  @Test func requestsWhoseSenderHasGoneAreCarriedOut() throws {
    var lines = Array(repeating: #"{"action":"todo.add","text":"x"}"#, count: 999)
    lines.append(#"{"action":"start"}"#)

    // The daemon is held, so that the sender has gone before anything is read.
    try sandbox.daemon.signal(SIGSTOP)
    try sandbox.connect().socket.write(Array(lines.joined(separator: "\n").utf8))
    try sandbox.daemon.signal(SIGCONT)

    try eventually(equals: lines.count) { try sandbox.rev }
    // The one connection is that of the query itself.
    try eventually(equals: 1) { try sandbox.health["connections"].int }
  }

  /// Sends lines with a client that is not ours. The last one has no newline.
  private func sendWithSocat(_ lines: [String]) throws -> [JSON] {
    let socat = ["socat", "-t", "20", "-", "UNIX-CONNECT:\(sandbox.socket)"]
    return try sandbox.run(socat, input: lines.joined(separator: "\n")).jsonLines
  }
}
