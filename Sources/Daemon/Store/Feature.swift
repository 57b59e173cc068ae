import Core
import Flow

typealias VigilFeedback = Feedback<State, Action, Dependencies>

extension Feature<State, Action, Dependencies> {
  /// The reducer with every effect. Whatever must happen is a feedback loop, so it resumes after a crash.
  static func vigil(hasHooks: @escaping @Sendable () -> Bool) -> Feature {
    let hooks = Middleware<State, Action, Dependencies> { _ in
      hasHooks()
    } effect: { state, action, dependencies in
      if let revision = Revision(state) { await dependencies.runHooks(revision, action) }
      return nil
    }
    var feature = Feature(
      reducer: State.reducer, middlewares: [hooks],
      feedbacks: [.alarms, .notices, .shares, .cloud, .weather])
    // An alarm leads to the next for as long as the daemon runs, and so does a weather refresh.
    feature.roundLimit = .max
    return feature
  }
}

extension VigilFeedback {
  /// A loop whose effect makes its own answer, whether the work went well or not.
  init<Key: Hashable & Sendable>(
    _ topic: String, keys: @escaping @Sendable (State) -> [Key],
    effect: @escaping @Sendable (Key, Dependencies) async throws -> Action
  ) {
    self.init(keys: keys, effect: effect) { _, result in
      if case .failure(let error) = result, !(error is CancellationError) {
        Log.write(topic, "\(error)")
      }
      return try? result.get()
    }
  }

  static let alarms: Self = Self("clock") {
    $0.nextAlarm.map { [$0] } ?? []
  } effect: { alarm, dependencies in
    Action(own: alarm.command, try await dependencies.sleepUntil(alarm.at))
  }

  /// One at a time, so that a crash can repeat no more than one.
  static let notices: Self = Self("notifications") {
    $0.notices.isEmpty ? [] : Array($0.notices.prefix(1))
  } effect: { notice, dependencies in
    try await dependencies.notify(notice)
    return dependencies.own(notice.shown)
  }
}
