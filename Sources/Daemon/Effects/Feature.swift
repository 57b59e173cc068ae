import Core
import Flow

typealias VigilFeedback = Feedback<StoreState, Action, Dependencies>

extension Feature<StoreState, Action, Dependencies> {
  /// Core's reducer with every effect.
  ///
  /// Whatever must happen is in the state, with a feedback loop keyed on it. So it starts again by
  /// itself after a crash, and is cancelled when the state no longer calls for it.
  static func vigil(startingAt state: Core.State, zone: Zone) -> Feature {
    var feature = Feature(
      initial: StoreState(state), reducer: StoreState.reducer,
      feedbacks: [
        .alarms(in: zone), .notices, .shares, .cloud, .cloudListing, .weather, .phone, .sync,
      ])
    // An alarm leads to the next for as long as the daemon runs, and so does a weather refresh.
    feature.roundLimit = .max
    return feature
  }
}

extension VigilFeedback {
  /// A loop that runs `effect` while the state has a `job`.
  ///
  /// An effect reports a service's failure in its answer. Whatever it throws is only logged.
  init<Job: Hashable & Sendable>(
    _ topic: Log.Topic, job: @escaping @Sendable (Core.State) -> Job?,
    effect: @escaping @Sendable (Job, Dependencies) async throws -> Action
  ) {
    self.init(query: { store in job(store.state) }, effect: effect) { _, result in
      Self.answer(in: result, loggingAs: topic)
    }
  }

  /// The same for any number of jobs at once.
  init<Job: Hashable & Sendable>(
    _ topic: Log.Topic, jobs: @escaping @Sendable (Core.State) -> [Job],
    effect: @escaping @Sendable (Job, Dependencies) async throws -> Action
  ) {
    self.init(keys: { store in jobs(store.state) }, effect: effect) { _, result in
      Self.answer(in: result, loggingAs: topic)
    }
  }

  private static func answer(in result: Result<Action, any Error>, loggingAs topic: Log.Topic)
    -> Action?
  {
    switch result {
    case .success(let action):
      return action
    case .failure(let error):
      if !(error is CancellationError) { Log.write(topic, "\(error)") }
      return nil
    }
  }

  static func alarms(in zone: Zone) -> Self {
    Self(.clock) { state in
      state.nextAlarm(in: zone)
    } effect: { alarm, dependencies in
      let stamp = try await dependencies.sleepUntil(alarm.at)
      return Action(own: alarm.action, at: stamp)
    }
  }

  /// One at a time, so that a crash can repeat no more than one.
  static let notices: Self = Self(.notifications) { state in
    state.waitingNotices.first
  } effect: { notice, dependencies in
    let handle = try await dependencies.notify(notice)
    return dependencies.stamped(NoticeAnswer.shown(notice, as: handle))
  }
}
