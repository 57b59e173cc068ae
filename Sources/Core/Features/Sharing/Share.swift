/// A message to friends that waits to go out. It is stored, so sending resumes after a crash.
package struct Share: Record, Fielded, Hashable {
  package static let kind: String = "shares"
  package static let layout: Layout = .hidden
  package static let blank: Share = Share()
  package static let fields: [Field<Share>] = [
    Field("key", \.key), Field("run", \.run), Field("payload", \.payload),
  ]

  package private(set) var key: String = ""
  fileprivate var run: String = ""
  /// What a webhook receives. Its `title` and `message` are what an ntfy topic does.
  package private(set) var payload: JSON = .null

  fileprivate var timer: String { payload["timer"].string ?? "" }

  package static func == (left: Share, right: Share) -> Bool { left.key == right.key }
  package func hash(into hasher: inout Hasher) { hasher.combine(key) }

  /// The action that reports how sending went.
  package func ended(error: String?) -> Command {
    Command("setSharingStatus", ["id": key.json, "error": error?.json])
  }
}

extension Share {
  fileprivate init(_ timer: GoalTimer, event: String, _ state: State) {
    let (name, elapsed) = (state.preferences.shareName, timer.elapsed(at: state.now))
    let figures = "\(Length.text(elapsed)) of \(Length.text(timer.goal))"
    let news =
      switch timer.phase {
      case .finished: "finished at \(figures)"
      case .paused: "paused at \(figures)"
      case _ where elapsed >= timer.goal: "reached its goal: \(figures)"
      default:
        event == "start"
          ? "started: \(figures)" : "is at \(figures) (\(elapsed * 100 / timer.goal)%)"
      }
    let subject =
      name.map { "\($0.sanitized)'s \(timer.name.sanitized)" } ?? timer.title.sentenceCased
    self.init(
      key: state[counter: Self.kind].padded(12), run: timer.run ?? "",
      payload: [
        "event": event.json, "name": name.json, "timer": timer.name.json, "phase": timer.phase.json,
        "start": timer.start.json,
        "end": timer.end.json, "goal": timer.goal.json, "elapsed": elapsed.json,
        "goalReached": (elapsed >= timer.goal).json,
        "title": subject.json, "message": "\(subject) \(news).",
      ])
  }
}

extension State {
  package var shares: Records<Share> { records(Share.self) }

  fileprivate mutating func share(_ timer: GoalTimer, event: String) {
    self[counter: Share.kind] += 1
    put(Share(timer, event: event, self))
    setSharing(timer.name, run: timer.run, .uploading, error: nil)
  }

  /// Does nothing if the timer has gone on to another run.
  fileprivate mutating func setSharing(
    _ name: String, run: String?, _ status: GoalTimer.SharingStatus, error: String?
  ) {
    guard var timer = timers[name], timer.run == run else { return }
    (timer.sharingStatus, timer.sharingError) = (status, error)
    put(timer)
  }

  fileprivate func isSharing(_ run: String?) -> Bool { shares.contains { $0.run == run } }
}

extension Parameter<String> {
  static let error: Parameter = Parameter("error")
}

extension Domain {
  static let sharing: Domain = Domain(
    types: [Share.self],
    actions: [
      Definition("share", "Tells friends where a timer stands.", [Parameter.timer], role: .effect) {
        state, arguments in
        let timer = try state.timer(arguments.timer)
        guard timer.phase != .idle else {
          throw Refusal(
            .notRunning, "The timer is idle, so there is nothing to share. Use start first.")
        }
        guard state.preferences.canShare else {
          throw Refusal(
            .notConfigured,
            "There is nowhere to share to. Set url under [share] in config.ini, then reload vigild."
          )
        }
        let isOnItsWay = state.shares.contains {
          $0.run == timer.run && $0.payload["phase"] == timer.phase.json
        }
        if !isOnItsWay { state.share(timer, event: "share") }
        state.raise("share", timer: timer.name)
        return state.result(try state.timer(timer.name))
      } sentence: { reply, _ in
        "Sharing \(try GoalTimer(reply: reply).title). \"ctl status\" shows how it went."
      },
      .own("setSharingStatus", [Parameter.id, Parameter.error]) { state, arguments in
        guard let share = state.shares[try arguments.require(.id)] else { return }
        let error = try arguments[.error]
        state.remove(share)
        if error == nil { state.mark("shared \(share.run)") }
        if !state.isSharing(share.run) {
          state.setSharing(
            share.timer, run: share.run, error == nil ? .shared : .notShared, error: error)
        }
        // After save the run is gone, and the idle timer is the only place left for the reason.
        if !state.isSharing(share.run) {
          state.setSharing(share.timer, run: nil, .notShared, error: error)
        }
        state.raise(error == nil ? "shared" : "shareFailed", timer: share.timer)
      },
    ],
    events: ["shared", "shareFailed"], mend: mendSharing, settle: shareByItself)

  private static func mendSharing(_ state: inout State, isUndo: Bool) {
    // What was taken back is not told, unless it has gone out already.
    let undone = state.outcome.edits.changes(of: GoalTimer.self).compactMap {
      isUndo && $0?.run != $1?.run ? $0?.run : nil
    }
    for share in state.shares where undone.contains(share.run) { state.remove(share) }
    for case (_, let timer?) in state.outcome.edits.changes(of: GoalTimer.self)
    where timer.sharingError == nil {
      guard let run = timer.run else { continue }
      let wentOut = timer.sharingStatus == .shared || state.isMarked("shared \(run)")
      state.setSharing(
        timer.name, run: run, state.isSharing(run) ? .uploading : wentOut ? .shared : .notShared,
        error: nil)
    }
  }

  private static func shareByItself(_ state: inout State) {
    let wanted = state.preferences.sharedEvents
    guard state.preferences.canShare, !wanted.isEmpty else { return }
    for event in state.outcome.events
    where event.timer == GoalTimer.fast && wanted.contains(event.name) {
      // The timer as that event left it, since `save` goes on to idle it.
      let phase: GoalTimer.Phase = event.name == "finish" ? .finished : .running
      let timer = state.outcome.edits.changes(of: GoalTimer.self).compactMap(\.after).last {
        $0.isFast && $0.phase == phase
      }
      if let timer { state.share(timer, event: event.name) }
    }
  }
}
