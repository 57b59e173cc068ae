/// A message to friends that waits to go out. It is stored, so sending resumes after a crash.
package struct Share: BookkeepingRecord, Fielded, Hashable {
  package static let kind: String = "shares"
  package static let blank: Share = Share()
  package static let fields: [Field<Share>] = [
    Field("key", \.key),
    Field("run", \.run),
    Field("payload", \.payload),
  ]

  /// Its place in the queue.
  package private(set) var key: String = ""
  /// The run that it tells of.
  private(set) var run: String = ""
  /// What a webhook receives.
  package private(set) var payload: JSON = .null

  /// What an ntfy topic receives.
  package var message: String { payload["message"].string ?? "" }
  /// The name of the timer that it tells of.
  var timer: String { payload["timer"].string ?? "" }

  /// Whether it tells of this run in this phase.
  func tells(of timer: GoalTimer) -> Bool {
    run == timer.run && payload["phase"] == timer.phase.json
  }

  package static func == (left: Share, right: Share) -> Bool {
    left.key == right.key
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(key)
  }
}

extension Share {
  /// Tells how a timer stands at `now`, after `event`. `sender` is what friends know the user as.
  init(key: String, timer: GoalTimer, event: Event.Name, sender: String?, now: Instant) {
    let elapsed = timer.elapsed(at: now)
    let subject =
      if let sender {
        "\(sender.sanitized)'s \(timer.name.sanitized)"
      } else {
        timer.title.sentenceCased
      }
    let payload: JSON = [
      "event": event.rawValue.json,
      "name": sender.json,
      "timer": timer.name.json,
      "phase": timer.phase.json,
      "start": timer.start.json,
      "end": timer.end.json,
      "goal": timer.goal.json,
      "elapsed": elapsed.json,
      "goalReached": (elapsed >= timer.goal).json,
      "title": subject.json,
      "message": "\(subject) \(Self.news(of: timer, event: event, elapsed: elapsed)).",
    ]
    self.init(key: key, run: timer.run ?? "", payload: payload)
  }

  private static func news(of timer: GoalTimer, event: Event.Name, elapsed: Int) -> String {
    let figures = "\(Length.text(elapsed)) of \(Length.text(timer.goal))"
    if timer.phase == .finished { return "finished at \(figures)" }
    if timer.phase == .paused { return "paused at \(figures)" }
    if elapsed >= timer.goal { return "reached its goal: \(figures)" }
    if event == .start { return "started: \(figures)" }
    return "is at \(figures) (\(elapsed * 100 / timer.goal)%)"
  }
}

extension State {
  /// The shares that wait, oldest first.
  package var shares: Records<Share> { records(Share.self) }

  func isSharing(run: String) -> Bool {
    shares.contains { $0.run == run }
  }
}
