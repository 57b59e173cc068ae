import Core

/// What the panel shows of the fast at one time.
struct Face {
  /// The one thing that the menu offers to do with the fast.
  enum Offer {
    case start
    case end
  }

  static let daemonIsAway = Face(
    headline: "Vigil is not running", detail: "systemctl --user start vigil.socket starts it.")

  var ring = Ring.empty
  /// Beside the icon, on panels that have labels.
  var label = ""
  var headline: String
  var detail = ""
  var offer: Offer?
  /// When it will next look different, although nothing has happened.
  var changesAt: Instant?
}

extension Face {
  init(_ status: TimerStatus, _ wording: Wording) {
    if status.timer.isActive {
      self.init(fasting: status.timer, wording)
    } else {
      self.init(betweenFasts: status, wording)
    }
  }

  private init(fasting fast: GoalTimer, _ wording: Wording) {
    let now = wording.now
    let elapsed = fast.elapsed(at: now)
    let isReached = fast.remaining(at: now) == 0
    self.init(headline: "Fasting for \(Length.span(elapsed - elapsed % Length.minute))")
    if elapsed < Length.minute { headline = "Fasting" }
    ring = isReached ? .reached : Ring(.fasting, progress: fast.progress(at: now))
    label = Length.clock(elapsed)
    offer = .end

    let nextMinute = now + (Length.minute - elapsed % Length.minute)
    changesAt = nextMinute
    guard let goalAt = fast.goalAt else { return }
    let verb = isReached ? "fell" : "falls"
    detail = "The \(Length.text(fast.goal)) goal \(verb) \(wording.time(goalAt))."
    if !isReached { changesAt = min(nextMinute, goalAt) }
  }

  private init(betweenFasts status: TimerStatus, _ wording: Wording) {
    let now = wording.now
    self.init(headline: status.isResting ? "Rest day" : "Not fasting", offer: .start)
    var changes = [status.staleAt]

    if let next = status.next {
      detail = "A \(Length.text(next.goal)) fast \(Self.plannedWords(for: next, wording))."
      // "Tomorrow" becomes "today".
      let midnight = wording.zone.instant(at: LocalTime(day: wording.today + 1, time: 0))
      changes += [next.start, midnight]
    }

    if !status.isResting, let start = status.lastEnd, let end = status.windowEnd, end > now {
      let minutesLeft = (end - now + Length.minute - 1) / Length.minute
      let left = minutesLeft * Length.minute
      ring = Ring(.eating, progress: Double(now - start) / Double(max(end - start, 1)))
      label = "\(Length.figure(left, daysFrom: Length.longWait)) left"
      headline = "Eating window until \(wording.time(end))"
      changes.append(end - (left - Length.minute))
    }
    changesAt = changes.compactMap(\.self).filter { time in time > now }.min()
  }

  private static func plannedWords(for next: NextFast, _ wording: Wording) -> String {
    (next.hasPassed(at: wording.now) ? "" : "is ") + next.phrase(wording)
  }
}
