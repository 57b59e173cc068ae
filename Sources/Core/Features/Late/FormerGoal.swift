/// The fast's lasting goal as it was until the user set another.
///
/// A running fast follows a new goal. One that a late action shows to have ended before does not.
struct FormerGoal: BookkeepingRecord, Fielded {
  static let kind: String = Catalog.localPrefix + "goals"
  static let blank: FormerGoal = FormerGoal(until: Instant(seconds: 0), goal: 0)
  static let fields: [Field<FormerGoal>] = [
    Field("until", \.until, required: true),
    Field("goal", \.goal, required: true),
    Field("runWithOwnGoal", \.runWithOwnGoal, sparse: true),
  ]

  var until: Instant
  var goal: Int
  /// The fast that ran then, if it did not follow.
  var runWithOwnGoal: String?

  /// These sort by time.
  var key: String { until.description }

  func validate() throws {
    _ = try Length.checked(Double(goal))
  }
}

extension Transaction {
  mutating func noteFormerGoal() {
    guard events.contains(Event(.goalSet, timer: GoalTimer.fast)), let (before, after) = fastChange
    else { return }
    let formerGoals = state.records(FormerGoal.self)
    for old in formerGoals where now - old.until > RunDecision.lifetime {
      remove(old)
    }
    var former = FormerGoal(until: now, goal: state.lastingGoal(of: before))
    if before.isActive, before.goal == after.goal { former.runWithOwnGoal = before.run }
    if formerGoals[former.key] == nil { put(former) }
  }

  /// Gives a fast that has just been finished late the goal that it had at its end.
  mutating func restoreGoalAtEnd(ofRun run: String) {
    guard var record = state.history[run], record.goal == state.lastingGoal(of: state.fast),
      let former = state.records(FormerGoal.self).first(where: { $0.until > record.end }),
      former.runWithOwnGoal != run,
      state.plan.goal(forStartAt: record.localStart) != record.goal
    else { return }
    record.goal = former.goal
    put(record)
    reconcileTimer(GoalTimer.fast)
  }
}
