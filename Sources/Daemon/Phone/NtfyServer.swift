import Core
import Formats
import Posix
import Synchronization

/// The requests that a pairing makes of its ntfy server.
struct NtfyServer: Sendable {
  /// A server lets one more request through every five seconds, once a burst has been used up.
  private static let rateLimitPause: Duration = .seconds(5)
  private static let rateLimitTries: Int = 4
  private static let pollTimeoutSeconds: Int = 60

  let server: PhoneServer
  let topics: NtfyTopics
  var token: String?
  /// Whether the user waits for a setup or a check.
  let isAsked: Bool
  let dependencies: Dependencies

  var posts: NtfyPost { NtfyPost(server: server, topics: topics) }

  /// `json` is made anew for each try, since it has a delay that counts from then.
  @discardableResult
  func publish(_ json: (_ now: Instant) -> JSON) async throws -> NtfyEvent {
    let response = try await perform {
      var request = HTTP.Request(.post, server.url + "/")
      request.headers = ["Content-Type: application/json"]
      request.body = json(dependencies.stamp().now).bytes
      return request
    }
    guard let event = NtfyEvent(response.body[...]) else { throw PhoneProblem.notNtfy(server) }
    // An old server takes the message, and leaves its sequence id out.
    guard event.sequenceID != nil else { throw PhoneProblem.tooOld(server) }
    return event
  }

  func delete(_ sequenceID: String, from topic: String) async throws {
    _ = try await perform { HTTP.Request(.delete, "\(server.url)/\(topic)/\(sequenceID)") }
  }

  /// Fetches the new taps, and what the server holds for the phone.
  ///
  /// One poll could read both topics, but only within one are events of the same second in order.
  func look(for job: PhoneJob) async throws -> Sighting {
    let (slots, serverLead) = try await poll(topics.messages, into: SlotPoll())
    let held = slots.held(at: dependencies.stamp().now, serverLead: serverLead)
    try checkClock(serverLead: serverLead)
    return Sighting(taps: try await taps(except: job.knows(tap:)), held: held)
  }

  func checkClock(serverLead: Int) throws {
    guard abs(serverLead) > Limit.clockDifference else { return }
    let difference = Length.span(abs(serverLead))
    throw PhoneProblem(
      .clock, "The clocks of \(server.host) and this machine differ by \(difference).")
  }

  /// Of the day's quota. `nil` if the server does not tell, as behind a proxy that hides the page.
  func messagesLeft() async throws -> Int? {
    let (request, response) = try await send { HTTP.Request(.get, server.url + "/v1/account") }
    if response.status == .tooManyRequests {
      try PhoneProblem.check(response, to: request, on: server)
    }
    let account = try? JSON(parsing: response.body[...])
    return account?["stats"]["messages_remaining"].int?.clamped(to: 0...Int(Int32.max))
  }

  /// A message that was given no sequence id has its own id as one.
  func withdrawTaps(where isDone: @escaping @Sendable (_ id: String) -> Bool) async throws {
    for tap in try await taps(except: { id in !isDone(id) }) {
      // One that has been delivered cannot be taken out of the server's cache.
      guard tap.at + Tap.delay > dependencies.stamp().now else { continue }
      try await delete(tap.id.percentEncoded(), from: topics.taps)
    }
  }

  private func taps(except isLeftOut: @escaping @Sendable (_ id: String) -> Bool) async throws
    -> [Tap]
  {
    let filter = "&tags=\(NtfyPost.tapTag)"
    let (taps, serverLead) = try await poll(topics.taps, filter, into: TapPoll(isKnown: isLeftOut))
    return taps.taps(serverLead: serverLead)
  }

  /// Reads a topic as it arrives, so that no amount of other messages there can fill the memory.
  ///
  /// - Returns: What `empty` has made of it, and how many seconds the server's clock is ahead.
  func poll<Poll: NtfyPoll>(
    _ topic: String, _ filter: String = "", into empty: Poll
  ) async throws -> (poll: Poll, serverLead: Int) {
    var reader = PollReader(empty)
    var sent = dependencies.stamp().now
    let response = try await perform {
      reader = PollReader(empty)
      sent = dependencies.stamp().now
      // Asking only for what came since an id would miss the taps, since they are delayed.
      var request = HTTP.Request(.get, "\(server.url)/\(topic)/json?poll=1&sched=1\(filter)")
      request.stream = { [reader] chunk in reader.read(chunk) }
      request.replyLimit = 4.kibibytes
      request.timeoutSeconds = Self.pollTimeoutSeconds
      return request
    }
    guard let poll = reader.finish() else { throw PhoneProblem.notNtfy(server) }

    // If the clocks agree, the reply's date lies between the request's start and its end.
    guard let date = response.date else { return (poll, 0) }
    let nearest = min(max(date, sent), max(sent, dependencies.stamp().now))
    return (poll, date - nearest)
  }

  private func perform(_ makeRequest: () -> HTTP.Request) async throws -> HTTP.Response {
    let (request, response) = try await send(makeRequest)
    try PhoneProblem.check(response, to: request, on: server)
    return response
  }

  /// Waits and tries again while the server says that requests come too quickly.
  private func send(_ makeRequest: () -> HTTP.Request) async throws -> (HTTP.Request, HTTP.Response)
  {
    var triesLeft = Self.rateLimitTries
    while true {
      let (request, response) = try await dependencies.fetchFromNtfy {
        var request = makeRequest()
        request.credential = Credential(token: token, in: .phone)
        // A new token may be meant for the server that the user is about to move to.
        request.loginTiming = isAsked ? .usual : .ifAcceptedBefore
        request.retriesRefusedLogin = isAsked
        return request
      }
      triesLeft -= 1
      guard response.isRateLimit, triesLeft > 0 else { return (request, response) }
      try await dependencies.sleep(Self.rateLimitPause)
    }
  }
}

/// Splits a poll's reply into events, on the transfer's thread.
private final class PollReader<Poll: NtfyPoll>: Sendable {
  private struct Progress {
    /// `nil` once the reply has turned out to be no poll.
    var poll: Poll?
    var lines: LineBuffer = LineBuffer()
  }

  /// No message on a server comes near this, with all its headers.
  private static var lineLimit: Int { 16.mebibytes }

  private let progress: Mutex<Progress>

  init(_ poll: Poll) {
    progress = Mutex(Progress(poll: poll))
  }

  func read(_ chunk: [UInt8]) {
    progress.withLock { progress in
      guard progress.poll != nil else { return }
      progress.lines.append(chunk)
      while let line = progress.lines.next() {
        guard let event = NtfyEvent(line) else { return progress.poll = nil }
        progress.poll?.read(event)
      }
      if progress.lines.count > Self.lineLimit { progress.poll = nil }
    }
  }

  /// `nil` if the reply was no poll.
  func finish() -> Poll? {
    read([.newline])
    return progress.withLock { $0.poll }
  }
}
