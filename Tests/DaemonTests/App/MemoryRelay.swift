import Core
import Synchronization

@testable import Daemon

/// An ntfy server in memory, under a clock that the test sets, which fails when it is told to.
final class MemoryRelay: Sendable {
  enum Mishap: CaseIterable {
    case fails
    case losesReply
    /// The message is added beside the one that it should replace, as when two posts meet.
    case keepsBoth
  }

  struct Message {
    let topic: String
    let slot: String
    /// When it is delivered.
    let time: Instant
    /// Without it, this is a deletion.
    var text: String?
    var click: String?
  }

  struct Contents {
    var now = Instant(seconds: 0)
    var messages: [Message] = []
    /// Every message that was ever posted, for replaying.
    var past: [Message] = []
    var requestCount = 0
    var usedQuota = 0
    var quota = 100_000
    /// By the number of the request that it befalls.
    var mishaps: [Int: Mishap] = [:]
  }

  static let url = "https://relay.example"
  private static let cacheTime = 12 * Length.hour

  private let state = Mutex(Contents())

  var contents: Contents {
    get { state.withLock { contents in contents } }
    set { state.withLock { contents in contents = newValue } }
  }

  func waiting(in topic: String) -> [Message] {
    contents.messages.filter { message in message.topic == topic && message.time > contents.now }
  }

  /// `nil` if no reply comes.
  func answer(_ method: String, _ url: String, body: JSON) -> (status: Int, body: String)? {
    state.withLock { contents in
      contents.requestCount += 1
      contents.messages.removeAll { [now = contents.now] old in now - old.time > Self.cacheTime }
      let mishap = contents.mishaps[contents.requestCount]
      guard mishap != .fails else { return nil }
      let path = url.dropFirst(Self.url.count + 1).split(separator: "/").map(String.init)
      let reply =
        method == "GET"
        ? contents.read(path) : contents.write(path, body, keepsBoth: mishap == .keepsBoth)
      return mishap == .losesReply ? nil : reply
    }
  }

  @Sendable func fetch(_ request: HTTP.Request) throws -> HTTP.Response {
    let body = try request.body.map { bytes in try JSON(parsing: bytes[...]) } ?? .null
    guard let reply = answer(request.method.rawValue, request.url, body: body) else {
      throw ServiceFailure(description: "The relay cannot be reached.", isPermanent: false)
    }
    request.stream?(Array(reply.body.utf8))
    return HTTP.Response(status: HTTP.Status(rawValue: reply.status), body: Array(reply.body.utf8))
  }
}

extension MemoryRelay.Contents {
  /// A message drops those that wait in its slot.
  mutating func add(_ message: MemoryRelay.Message) {
    messages.removeAll { [now] old in
      old.topic == message.topic && old.slot == message.slot && old.time > now
    }
    messages.append(message)
  }

  fileprivate func read(_ path: [String]) -> (status: Int, body: String) {
    guard path != ["v1", "account"] else {
      let account: JSON = ["stats": ["messages_remaining": max(0, quota - usedQuota).json]]
      return (200, account.description)
    }
    let topics = path[0].split(separator: ",").map(String.init)
    let found = messages.filter { message in topics.contains(message.topic) }
    let inOrder = found.sorted { first, second in first.time < second.time }
    return (200, inOrder.map { message in message.json.description + "\n" }.joined())
  }

  fileprivate mutating func write(_ path: [String], _ body: JSON, keepsBoth: Bool) -> (
    status: Int, body: String
  ) {
    guard usedQuota < quota else { return (429, #"{"code":42908,"http":429}"#) }
    usedQuota += 1
    let delay = body["delay"].string.flatMap { text in try? Length.goal(text) } ?? 0
    let message = MemoryRelay.Message(
      topic: body["topic"].string ?? path[0], slot: body["sequence_id"].string ?? path[1],
      time: now + delay, text: body["message"].string, click: body["click"].string)
    if keepsBoth, message.text != nil { messages.append(message) } else { add(message) }
    if message.text != nil { past.append(message) }
    return (200, message.json.description)
  }
}

extension MemoryRelay.Message {
  fileprivate var json: JSON {
    let id = Identifier.derived(from: "\(topic) \(slot) \(time) \(text ?? "")")
    let event: JSON = [
      "id": id.json, "event": text == nil ? "message_delete" : "message", "topic": topic.json,
      "sequence_id": slot.json, "time": time.seconds.json,
    ]
    return event.with("message", text?.json).with("click", click?.json)
  }
}
