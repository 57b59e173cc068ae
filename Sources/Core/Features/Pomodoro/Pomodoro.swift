/// A cycle of work and breaks. A state has one from its first round until it is stopped.
///
/// The time is kept by two ordinary timers, so that pausing, the history and statistics work as for
/// any other. This says which of their runs is the cycle's, and what comes after it.
///
///     work ──▶ break, or after the last round a long break ──▶ ready ──start──▶ work
public struct Pomodoro: Sendable, Equatable {
  /// Where a cycle is.
  @nonexhaustive
  public enum Phase: String, Sendable, CaseIterable {
    case work
    case shortBreak = "break"
    case longBreak
    /// The break is over, and the next round waits to be started.
    case ready
  }

  /// The timer on which work runs.
  package static let workTimer = "pomodoro"
  /// The timer on which breaks run.
  package static let breakTimer = "pomodoro-break"

  static let timers = [workTimer, breakTimer]

  /// How many rounds there can be before a long break.
  static let roundCounts: ClosedRange<Int> = 1...99

  /// Where it is.
  public internal(set) var phase: Phase
  /// The round that is going on, that the break follows, or that is ready. It counts from 1.
  public internal(set) var round: Int
  /// How many rounds there are before a long break.
  public internal(set) var rounds: Int
  /// What the work is. It becomes the note of each round's history record.
  public internal(set) var label: String?
  /// The id of the to-do that the work is on. The rounds' records have that and its tags.
  public internal(set) var todo: String?
  /// When this phase began.
  public internal(set) var since: Instant
  /// The timer's run that is this phase.
  var run: String?

  /// The name of the timer that keeps this phase's time.
  public var timerName: String? {
    switch phase {
    case .work: Self.workTimer
    case .shortBreak, .longBreak: Self.breakTimer
    case .ready: nil
    }
  }

  /// As in "round 2 of 4".
  package var roundText: String { "round \(round) of \(rounds)" }

  var breakAfterRound: Phase { round < rounds ? .shortBreak : .longBreak }

  /// The round that work goes on with, once a break is over.
  var nextRound: Int {
    switch phase {
    case .ready: round
    case .longBreak: 1
    case .work, .shortBreak: round + 1
    }
  }

  /// What the next round is spent on. A to-do that is done or gone takes its label along.
  func nextActivity(in state: State) -> Activity {
    guard let todo else { return Activity(note: label) }
    guard let item = state.todos[todo], !item.completed else { return Activity() }
    return Activity(workingOn: item)
  }

  /// Whether this timer is on the cycle's run.
  package func isTimed(by timer: GoalTimer) -> Bool {
    timer.name == timerName && timer.run == run
  }

  /// Its timer, for as long as the phase goes on.
  func activeTimer(in state: State) -> GoalTimer? {
    guard let timerName, let timer = state.timers[timerName] else { return nil }
    return timer.isActive && isTimed(by: timer) ? timer : nil
  }

  /// Whether the timers are as its phase says.
  func holds(in state: State) -> Bool {
    guard phase == .ready else { return activeTimer(in: state) != nil }
    return state.timers[Self.workTimer]?.isActive != true
  }
}

extension Pomodoro.Phase: Coded {}

extension Pomodoro: Record, Fielded {
  package static let kind: String = "pomodoro"
  package static let nature = Nature.userData(sync: .never)
  package static let layout: Layout = .single
  package static let mergesAfter: [any Record.Type] = [GoalTimer.self]
  package static let blank: Pomodoro = Pomodoro(
    phase: .ready, round: 1, rounds: 1, since: Instant(seconds: 0))
  package static let fields: [Field<Pomodoro>] = [
    Field("phase", \.phase, required: true),
    Field("round", \.round, required: true),
    Field("rounds", \.rounds, required: true),
    Field("label", \.label),
    Field("todo", \.todo, sparse: true),
    Field("since", \.since, required: true),
    Field("run", \.run, sparse: true),
  ]

  package var key: String { Layout.singleKey }

  package func validate() throws {
    guard Self.roundCounts.contains(rounds), (1...rounds).contains(round) else {
      throw Refusal.invalid("There is no \(roundText).")
    }
    if let label { _ = try Refusal.naming("label") { try label.asName() } }
  }

  /// Its rounds are in the history. The place in a cycle is not missed.
  package static func hasContent(in state: State) -> Bool {
    false
  }

  /// A cycle comes along with its timer's run, unless there is one here.
  package static func merge(
    _ cycles: [Pomodoro], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    guard transaction.state.pomodoro == nil, let cycle = cycles.first,
      cycle.activeTimer(in: transaction.state) != nil
    else { return }
    transaction.put(cycle)
  }

  /// Its fields only make sense together. ``Transaction/settlePomodoro(after:)`` does the rest.
  package static func restoring(
    _ before: Pomodoro?, after: Pomodoro?, current: Pomodoro?
  ) -> Pomodoro? {
    before
  }
}

extension State {
  /// The pomodoro cycle, if one is going on.
  public var pomodoro: Pomodoro? { records(Pomodoro.self)[Layout.singleKey] }
}
