import Client
import Core
import Host
import Posix

/// Sends the lines of standard input without waiting for each reply.
///
/// The daemon answers in order, so a reply belongs to the oldest unanswered request. More input is
/// read only once the last has been sent, and replies are read all along. So memory stays bounded,
/// and neither side waits for the other with a full buffer. A refusal does not stop later lines.
final class Pipeline {
  private static let byteOrderMark: [UInt8] = Array("\u{FEFF}".utf8)

  private let connection: Connection
  private let printsJSON: Bool
  private let display: Display
  private var input: LineBuffer = LineBuffer()
  private var unsent: ArraySlice<UInt8> = []
  /// The requests that wait for a reply, oldest first.
  private var unanswered: ArraySlice<ArraySlice<UInt8>> = []
  private var answeredCount: Int = 0
  private var wasAnyRefused: Bool = false

  init(printsJSON: Bool) throws {
    connection = try Connection()
    display = printsJSON ? .blank : try connection.ask(.display)
    self.printsJSON = printsJSON
  }

  func run() throws {
    while !input.hasEnded || !unanswered.isEmpty {
      guard !connection.hasEnded else {
        throw Unreachable(
          """
          The daemon went away after \(answeredCount.counted("reply", "replies")). \
          Later lines may not have been carried out.
          """)
      }
      let ready = try waitForWork()
      if ready.hasInput { try readInput() }
      unsent = connection.sendSome(of: unsent)
      if ready.hasReplies { try readReplies() }
    }
    if wasAnyRefused { throw Exit(status: .refused) }
  }

  private func waitForWork() throws -> (hasInput: Bool, hasReplies: Bool) {
    let wantsInput = unsent.isEmpty && !input.hasEnded
    let interests: [Interest] = [
      .reading(wantsInput ? Descriptor.input : nil),
      .reading(connection.socket),
      .writing(unsent.isEmpty ? nil : connection.socket),
    ]
    let ready = try Descriptor.wait(interests, milliseconds: nil)
    return (hasInput: ready[0], hasReplies: ready[1])
  }

  // MARK: Requests

  private func readInput() throws {
    try input.fill(from: .input)
    while var line = input.next() {
      if line.starts(with: Self.byteOrderMark) { line.removeFirst(Self.byteOrderMark.count) }
      if line.allSatisfy(\.isBlank) { continue }
      guard line.count <= Limit.requestLine else { return refuseLongLine() }
      unsent += line
      unsent.append(.newline)
      unanswered.append(line)
    }
    // A line that has no end yet can be too long already.
    if input.count > Limit.requestLine { refuseLongLine() }
  }

  private func refuseLongLine() {
    let number = answeredCount + unanswered.count + 1
    Terminal.warn(
      """
      request \(number): A request line may be \(Limit.requestLine.asSize) long. \
      It and the rest were not sent.
      """)
    input.abandon()
    wasAnyRefused = true
  }

  // MARK: Replies

  private func readReplies() throws {
    try connection.fill()
    var output: [UInt8] = []
    while let line = connection.nextLine() {
      guard let text = try accept(line) else { continue }
      output += text
      output.append(.newline)
    }
    do {
      try Terminal.write(output)
    } catch is Exit {
      // The reader has gone, which must not stop the rest of the input from being carried out.
    }
  }

  /// Matches a line from the daemon with its request, and returns what to print for it.
  private func accept(_ line: ArraySlice<UInt8>) throws -> ArraySlice<UInt8>? {
    if printsJSON, ReplyLine.beginsAccepted(line) {
      takeOldestRequest()
      return line
    }
    let message = try JSON(reply: line)
    // A line with no `ok` is news from a watch, and answers no request.
    guard let isAccepted = message["ok"].bool else { return line }
    let request = takeOldestRequest()
    guard isAccepted else {
      wasAnyRefused = true
      Terminal.warn("request \(answeredCount): \(Refusal(reply: message).withCommands.sanitized)")
      return printsJSON ? line : nil
    }
    guard let request, !printsJSON else { return line }
    let wording = display.wording(at: .now, in: .system)
    let sentence = try wording.sentence(about: message, to: JSON(parsing: request))
    return ArraySlice(sentence.utf8)
  }

  @discardableResult
  private func takeOldestRequest() -> ArraySlice<UInt8>? {
    guard let request = unanswered.popFirst() else { return nil }
    answeredCount += 1
    return request
  }
}
