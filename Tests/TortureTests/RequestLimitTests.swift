import Client
import Core
import Harness
import Testing

/// Each limit on a request in `docs/reference/commands.md`: at it, just above it and far above it.
struct RequestLimitTests {
  private static let textLimit = 256.kibibytes
  private static let nestingLimit = 64
  private static let lineLimit = 16.mebibytes

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox.withCappedMemory()
  }

  @Test func aTextAtTheLimitIsTaken() throws {
    let reply = try send(todo(textLength: Self.textLimit))
    #expect(reply["ok"] == true)
    try sandbox.expectHealthy()
  }

  @Test(arguments: [textLimit + 1, 15.mebibytes])
  func aLongerTextIsRefused(length: Int) throws {
    try expectTooLarge(todo(textLength: length), naming: "256 KiB")
  }

  @Test func nestingAtTheLimitIsParsed() throws {
    let reply = try send(nested(depth: Self.nestingLimit))
    // The request got as far as the action, which has no such argument.
    #expect(reply["error"]["code"] == "invalid_argument")
    try sandbox.expectHealthy()
  }

  @Test(arguments: [nestingLimit + 1, 1_000_000])
  func deeperNestingIsRefused(depth: Int) throws {
    try expectTooLarge(nested(depth: depth), naming: "64")
  }

  @Test func aLineAtTheLimitIsAnswered() throws {
    let reply = try send(paddedGet(length: Self.lineLimit))
    #expect(reply["ok"] == true)
    try sandbox.expectHealthy()
  }

  @Test func aLineOneByteLongerIsRefused() throws {
    try expectTooLarge(paddedGet(length: Self.lineLimit + 1), naming: "16 MiB")
  }

  @Test func aFarLongerLineIsRefused() throws {
    try expectTooLarge(todo(textLength: 100.mebibytes), naming: "16 MiB")
  }

  @Test func tooManyValuesAreRefused() throws {
    try expectTooLarge(millionsOfZeros, naming: "values")
  }

  @Test func largeRequestsInARowDoNotAddUpInMemory() throws {
    let lines = [
      todo(textLength: 15.mebibytes),
      nested(depth: 1_000_000),
      paddedGet(length: Self.lineLimit),
      paddedGet(length: Self.lineLimit + 1),
      todo(textLength: 100.mebibytes),
      millionsOfZeros,
    ]
    for line in lines {
      _ = try send(line)
      _ = try send(line)
    }
    try sandbox.expectHealthy()
  }

  private func send(_ line: String) throws -> JSON {
    let reply = try sandbox.connect().exchange(Array((line + "\n").utf8))
    return try JSON(reply: reply)
  }

  private func expectTooLarge(
    _ line: String, naming limit: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let error = try send(line)["error"]
    let message = error["message"].string ?? ""
    #expect(error["code"] == "too_large", sourceLocation: sourceLocation)
    #expect(message.contains(limit), sourceLocation: sourceLocation)
    try sandbox.expectHealthy(sourceLocation: sourceLocation)
  }

  private func todo(textLength: Int) -> String {
    let text = String(repeating: "x", count: textLength)
    return #"{"action":"todo.add","text":"\#(text)"}"#
  }

  /// The request's own object is the first level.
  private func nested(depth: Int) -> String {
    let opening = String(repeating: "[", count: depth - 1)
    let closing = String(repeating: "]", count: depth - 1)
    return #"{"action":"start","x":\#(opening)\#(closing)}"#
  }

  private func paddedGet(length: Int) -> String {
    let request = #"{"get":"/filter"}"#
    return request + String(repeating: " ", count: length - request.count)
  }

  /// Four times as many values as are allowed, in a line that is short enough.
  private var millionsOfZeros: String {
    "[" + String(repeating: "0,", count: 8_000_000) + "0]"
  }
}
