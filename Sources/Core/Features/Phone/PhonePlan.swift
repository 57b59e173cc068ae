/// One thing to do for a pairing.
package enum PhoneStep: Equatable, Sendable {
  /// Finds out whether the server will do, and whether taps need a login.
  case probe
  case post(PhoneMessage)
  /// Cancels a message that waits, or takes a delivered one off the phone.
  case withdraw(PhoneSlot)
  /// Brings the app's view up to date.
  case publish(Publication)
  /// Cancels the taps or outboxes that have been fetched, which would wait on the server for days.
  case withdrawTaps
  /// Erases the topics' names.
  case forget

  /// Whether the phone is sent something at once. It then asks only for what was posted after that.
  var reachesPhoneAtOnce: Bool {
    switch self {
    case .post(let message): message.dueAt == nil
    case .withdraw: true
    case .probe, .publish, .withdrawTaps, .forget: false
    }
  }
}

/// What a pairing's server should hold for a state, and the next step towards that.
struct PhonePlan {
  /// What one slot should have.
  enum Wish {
    case message(PhoneMessage)
    /// Nothing that waits. A message that has been delivered may stay on the phone.
    case nothingNew
    case nothing
  }

  let pairing: Pairing
  let state: State
  let stamp: Stamp

  var now: Instant { stamp.now }

  /// `nil` if the server has all that it should.
  var nextStep: PhoneStep? {
    switch pairing.stage {
    case .refused:
      return nil
    case .trial:
      return .probe
    case .active:
      guard pairing.login?.tokenDigest == state.preferences.phone.tokenDigest else { return .probe }
      if let device = pairing.device { return nextStep(for: device) }
      // A phone that catches up misses a waiting message that was posted before the newest one
      // which it has seen. So those come last.
      let steps = PhoneSlot.named.compactMap { step(towards: wish(for: $0), in: $0) }
      return steps.first(where: \.reachesPhoneAtOnce) ?? steps.first ?? tapsStep
    case .retired:
      guard !pairing.isGivenUp(at: now) else { return .forget }
      return pairing.held.first.map { held in .withdraw(held.slot) } ?? tapsStep ?? .forget
    }
  }

  var tapsStep: PhoneStep? { pairing.mustWithdrawTaps ? .withdrawTaps : nil }

  func step(towards wish: Wish, in slot: PhoneSlot) -> PhoneStep? {
    guard let held = pairing.message(in: slot) else {
      guard case .message(let message) = wish else { return nil }
      return .post(message)
    }
    switch wish {
    case .nothing:
      return .withdraw(slot)
    case .nothingNew:
      return held.isWaiting(at: now) ? .withdraw(slot) : nil
    case .message(let message):
      let isOvertaken = pairing.isWaitingMessageOvertaken && held.isWaiting(at: now)
      if held == message.held, !isOvertaken { return nil }
      // Android replaces a notification that is still shown without a sound. That suits the card,
      // but an alert has to be heard.
      let wouldBeSilent = slot != .card && !held.isWaiting(at: now)
      return wouldBeSilent ? .withdraw(slot) : .post(message)
    }
  }

  // MARK: What each slot should have

  private func wish(for slot: PhoneSlot) -> Wish {
    switch slot {
    case .card:
      return .message(words.card(for: state.fast, after: state.lastFast))
    case .alert:
      return alert
    case .evenReminder, .oddReminder:
      return reminder(in: slot)
    case .ring:
      return .nothing
    }
  }

  private func reminder(in slot: PhoneSlot) -> Wish {
    guard let time = state.nextStartReminder(after: now, in: stamp.zone) else { return .nothing }
    let plan = state.plan
    // One beyond the server's reach, as after a holiday, is posted by a later look.
    if slot == reminderSlot(for: time), time - now <= PhoneMessage.longestDelay {
      return .message(words.reminder(at: time, in: slot, under: plan))
    }
    return plan.isRest(plan.today(at: stamp)) ? .nothing : .nothingNew
  }

  /// Reminders take turns by their days. After a rest day, that must not be the turn of the one
  /// which has just been delivered.
  private func reminderSlot(for time: Instant) -> PhoneSlot {
    let isEvenDay = stamp.zone.local(time).day.number.isMultiple(of: 2)
    let slots: [PhoneSlot] =
      isEvenDay ? [.evenReminder, .oddReminder] : [.oddReminder, .evenReminder]
    let dueTimes = slots.map { pairing.message(in: $0)?.dueAt }
    if let position = dueTimes.firstIndex(of: time) { return slots[position] }

    let latestDelivery = dueTimes.compactMap(\.self).filter { $0 <= now }.max()
    return latestDelivery != nil && dueTimes[0] == latestDelivery ? slots[1] : slots[0]
  }

  var alert: Wish {
    let fast = state.fast
    guard let start = fast.startMoment, let goalAt = fast.goalAt else { return .nothing }
    if let inRange = state.alertInRangeAt, inRange > now { return .nothing }
    if goalAt <= now, !isAlertOwed(for: fast, at: goalAt) { return .nothingNew }
    guard pairing.device == nil else { return .message(.neutral(in: .alert, at: goalAt)) }
    return .message(words.alert(for: fast, start: start, goalAt: goalAt))
  }

  /// Whether the phone has yet to hear of a goal that has passed.
  private func isAlertOwed(for fast: GoalTimer, at goalAt: Instant) -> Bool {
    if pairing.message(in: .alert)?.dueAt == goalAt { return false }
    if state.hasReceipt(for: .phoneAlert(at: goalAt)) { return false }
    if pairing.device != nil, pageMayHaveAlerted(of: goalAt) { return false }
    // A correction that leaves the goal passed is no news on the desktop, and none here.
    return !fast.goalReached || state.hasReceipt(for: .goalAlert(for: fast))
  }

  private var words: PhoneWords {
    PhoneWords(wording: state.preferences.wording(at: now, in: stamp.zone))
  }
}

extension State {
  /// From when a server takes the running fast's alert.
  var alertInRangeAt: Instant? { fast.goalAt.map { $0 - PhoneMessage.longestDelay } }
}

extension Pairing {
  /// When nothing can be waiting on a retired pairing's server any more.
  var giveUpTime: Instant? { retired.map { $0 + PhoneMessage.longestDelay } }

  /// Whether there is no point in going on to withdraw its messages.
  func isGivenUp(at now: Instant) -> Bool {
    guard let giveUpTime else { return false }
    return giveUpTime <= now || problem?.kind == .topicsLost
  }
}

extension Receipt.Subject {
  static func phoneAlert(at goalAt: Instant) -> Self {
    Self(key: "phone \(goalAt.seconds)")
  }
}
