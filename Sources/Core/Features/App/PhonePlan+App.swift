// The page sets and withdraws alerts too, by the head that it has. Two rules keep it and the daemon
// from undoing each other's work: the page posts its outbox before it touches an alert, and the
// daemon its head.
extension PhonePlan {
  /// A reminder to start is withdrawn this long before its time, if the fast is still running.
  fileprivate static let withdrawalLead = 2 * Length.minute
  /// A goal that passed longer ago may have rung by the page's alert, of which no trace is left.
  private static let overdueLimit = 5 * Length.minute

  func nextStep(for device: Device) -> PhoneStep? {
    let schedule = AlertSchedule(in: state, at: stamp)
    let announcement = announcement(of: schedule)
    func publish(isBeforeAlert: Bool) -> PhoneStep {
      .publish(
        Publication(
          isBeforeAlert: isBeforeAlert, checksTables: device.mustCheckTables,
          changes: device.changes, announcement: announcement))
    }

    if !lacksActionsOfPage, let step = alertStep(by: schedule) {
      return device.announced == announcement ? step : publish(isBeforeAlert: true)
    }
    if device.viewDue <= now { return publish(isBeforeAlert: false) }
    return device.isViewCurrent ? tapsStep : nil
  }

  func pageMayHaveAlerted(of goalAt: Instant) -> Bool {
    if now - goalAt > Self.overdueLimit { return true }
    guard let held = pairing.message(in: .alert), let dueAt = held.dueAt else { return false }
    return !held.isWaiting(at: now) && abs(dueAt - goalAt) <= Limit.clockDifference
  }

  /// Whether the page has set alerts by actions that have yet to arrive.
  private var lacksActionsOfPage: Bool {
    state.installations(on: pairing.key).contains { installation in
      installation.hasMore && now - installation.heard < PhoneMessage.longestDelay
    }
  }

  /// Stands for all in a head by which the page decides about alerts.
  private func announcement(of schedule: AlertSchedule) -> String {
    let acknowledged = state.installations(on: pairing.key).map(state.lastAcknowledged)
    let facts: JSON = [state.fast.goalAt.json, schedule.json, acknowledged.json]
    return Identifier.derived(from: facts.description)
  }

  private func alertStep(by schedule: AlertSchedule) -> PhoneStep? {
    let rings = ringTimes(by: schedule).map { time in
      PhoneMessage.neutral(in: .ring(at: time), at: time)
    }
    let unwanted = pairing.held.first { held in
      let isWanted = held.slot == .alert || rings.contains { ring in ring.slot == held.slot }
      return !isWanted && (held.isWaiting(at: now) || !held.slot.isRing)
    }
    if let unwanted { return .withdraw(unwanted.slot) }

    // Posting all again after each withdrawal would be too dear. So only the goal alert is kept
    // from being overtaken, or without one the next ring.
    if let step = step(towards: alert, in: .alert) { return step }
    if !state.fast.isActive, let next = rings.first,
      let step = step(towards: .message(next), in: next.slot)
    {
      return step
    }
    return rings.first { ring in pairing.message(in: ring.slot) != ring.held }.map(PhoneStep.post)
  }

  /// Those within the relay's reach, the soonest first. A fast is expected to last to its goal.
  private func ringTimes(by schedule: AlertSchedule) -> [Instant] {
    let fastingUntil = state.fast.goalAt.map { goalAt in max(goalAt, now + Self.withdrawalLead) }
    let reminders = schedule.reminders.filter { time in time > fastingUntil ?? now }
    let times = Set(reminders + schedule.todos.map(\.at))
    return times.filter { time in time > now && time - now <= PhoneMessage.longestDelay }.sorted()
  }
}

extension Pairing {
  var lastChancesToWithdrawRings: [Instant] {
    held.filter(\.slot.isRing).compactMap(\.dueAt).map { time in time - PhonePlan.withdrawalLead }
  }
}
