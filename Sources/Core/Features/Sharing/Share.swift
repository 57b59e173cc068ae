/// A message to friends that waits to go out. It is stored, so sending resumes after a crash.
package struct Share: BookkeepingRecord, Fielded, Hashable {
  /// After this long, an automatic share says how old it is.
  private static let freshLimit: Int = 5 * Length.minute

  package static let kind: String = "shares"
  package static let blank: Share = Share()
  package static let fields: [Field<Share>] = [
    Field("key", \.key),
    Field("run", \.run),
    Field("payload", \.payload),
    Field("staleAt", \.staleAt, sparse: true),
    Field("failures", \.failures, sparse: true),
    Field("error", \.error, sparse: true),
    Field("retryAt", \.retryAt, sparse: true),
  ]

  /// Its place in the queue.
  package private(set) var key: String = ""
  /// The run that it tells of.
  private(set) var run: String = ""
  /// What a webhook receives.
  package private(set) var payload: JSON = .null
  /// When it is given up, if it is an automatic one. A user who asks for a share waits to hear how
  /// it went, so that kind is given up after a few seconds.
  private(set) var staleAt: Instant?
  /// How often an automatic share has failed to go out.
  var failures: Int = 0
  /// Why it last failed.
  var error: String?
  /// When to try again, while it waits after a failure.
  var retryAt: Instant?

  package var isAutomatic: Bool { staleAt != nil }
  /// When an automatic share was worded.
  private var madeAt: Instant? { staleAt.map { $0 - Limit.shareAge } }
  /// What an ntfy topic receives.
  package var message: String { payload["message"].string ?? "" }
  /// Is the same at each try, so that a receiver can tell a repeat from a new share.
  package var id: String { Identifier.derived(from: "\(run) \(key)") }
  /// What caused it.
  var event: Event.Name { Event.Name(rawValue: payload["event"].string ?? "") }
  /// The name of the timer that it tells of.
  var timer: String { payload["timer"].string ?? "" }

  /// Whether it tells of this run in this phase.
  func tells(of timer: GoalTimer) -> Bool {
    run == timer.run && payload["phase"] == timer.phase.json
  }

  /// Whether it tells of this run in this phase, but with times or a goal from before a correction.
  func isOutdated(by timer: GoalTimer) -> Bool {
    guard tells(of: timer) else { return false }
    return payload["start"] != timer.start.json || payload["end"] != timer.end.json
      || payload["goal"] != timer.goal.json
  }

  /// The share as it goes out at `now`. Friends would take a late one for what has just happened.
  package func dated(at now: Instant) -> Share {
    guard let madeAt, now - madeAt >= Self.freshLimit else { return self }
    var late = self
    late.payload = payload.with("message", "\(message) That was \(Length.ago(now - madeAt)).".json)
    return late
  }

  /// Whether its news is still true. A finish may have been undone, or a fast discarded.
  func isTrue(in state: State) -> Bool {
    if let record = state.history[run] {
      return event == .goalReached ? record.meetsGoal : true
    }
    // A run that has no record has not finished. It is the timer's own, or it was discarded.
    guard let current = state.timers[timer], current.run == run else { return false }
    switch event {
    case .finish: return false
    case .goalReached: return current.goalReached
    default: return true
    }
  }

  package func validate() throws {
    try failures.checkAsCounter()
  }

  /// Each attempt is another piece of work for the feedback loop.
  package static func == (left: Share, right: Share) -> Bool {
    left.key == right.key && left.failures == right.failures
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
    let staleAt = event == .share ? nil : now + Limit.shareAge
    self.init(key: key, run: timer.run ?? "", payload: payload, staleAt: staleAt)
  }

  /// Takes its words and figures from `timer` anew, and keeps its place in the queue.
  mutating func reword(for timer: GoalTimer, sender: String?, now: Instant) {
    // A running timer's figures are those of now, but a finish is as old as it was.
    var time = now
    if timer.phase == .finished, let madeAt { time = madeAt }
    let corrected = Share(key: key, timer: timer, event: event, sender: sender, now: time)
    payload = corrected.payload
    staleAt = corrected.staleAt
  }

  private static func news(of timer: GoalTimer, event: Event.Name, elapsed: Int) -> String {
    let figures = "\(Length.text(elapsed)) of \(Length.text(timer.goal))"
    if timer.phase == .finished { return "finished at \(figures)" }
    if timer.phase == .paused { return "paused at \(figures)" }
    if elapsed >= timer.goal { return "reached its goal: \(figures)" }
    if event == .start {
      let isBackdated = elapsed >= Length.minute
      return isBackdated
        ? "started: \(figures)" : "started, with a goal of \(Length.text(timer.goal))"
    }
    return "is at \(figures) (\(elapsed * 100 / timer.goal)%)"
  }
}
