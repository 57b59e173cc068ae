// Why a timer cannot do what was asked, and what would help.

extension GoalTimer {
  /// The timer at the beginning of a sentence.
  var subject: String { isFast || !hasGoal ? title.sentenceCased : name.quoted }

  /// A hint at an action on this timer.
  package func hint(_ action: String, _ purpose: String, goal: Int? = nil) -> Hint {
    .action(
      action, purpose,
      ["timer": isFast ? nil : name.json, "goal": goal.map { Length.text($0).json }])
  }

  /// Started by itself, a pomodoro's timer would be no part of a cycle.
  package var hintToStart: Hint {
    guard hasGoal else { return .startTracking }
    let isPomodoros = Pomodoro.timers.contains(name)
    return isPomodoros ? .action("pomodoro.start", "starts a round") : hint("start", "starts it")
  }

  var notRunning: Refusal {
    let refusal = Refusal(.notRunning, "\(subject) is \(phase.rawValue), not running.")
    return switch phase {
    case .paused: refusal.suggesting(hint("resume", "goes on with it"))
    case .finished where isFast:
      refusal.suggesting(
        hint("start", "starts the next"),
        .action("history.update", "corrects this one", ["id": "last"]))
    default: refusal.suggesting(hintToStart)
    }
  }

  /// Whoever starts a timer that is past its goal has most likely forgotten to end it.
  func alreadyStarted(_ wording: Wording) -> Refusal {
    let length = Length.span(elapsed(at: wording.now), daysFrom: Length.longWait)
    var refusal = Refusal(.alreadyRunning, "\(subject) is already \(phase.rawValue).")
    if let startMoment {
      refusal.message += " It has run for \(length), since \(wording.time(startMoment))."
    }

    if let goalAt, goalAt <= wording.now {
      refusal.hints = [
        hintToFinish(at: wording.zone.local(goalAt).dayAndMinute, "says when it really ended"),
        hintToFinish(at: "+" + Length.text(goal), "says how long it lasted"),
        hint("finish", "ends it now"),
      ]
    } else if phase == .paused {
      refusal.hints = [hint("resume", "goes on with it")]
    } else {
      refusal.hints = [
        hint("finish", "ends it, now or at a time that you add"), hint("adjust", "corrects it"),
      ]
    }
    return refusal.suggesting(hint("reset", "discards it"))
  }

  private func hintToFinish(at time: String, _ purpose: String) -> Hint {
    let fields = isFast ? nil : TypedFields(["timer": name])
    return .parse(.finish, purpose, text: time, fields: fields)
  }
}

extension State {
  /// With no timer named the fast is meant, although it may be another one that is running.
  func nothingToFinish(on timer: GoalTimer) -> Refusal {
    guard timer.isFast, let other = timers.first(where: \.isActive) else { return timer.notRunning }
    return timer.notRunning.suggesting(other.hint("finish", "ends \(other.title)"))
  }
}

extension Hint {
  static func newTimer(_ name: String, goal: String) -> Hint {
    .action("start", "starts a new timer", ["timer": name.json, "goal": goal.json])
  }
}

extension Refusal.Code {
  /// The timer is running.
  public static let alreadyRunning: Refusal.Code = Refusal.Code(rawValue: "already_running")
  /// The timer is not running.
  public static let notRunning: Refusal.Code = Refusal.Code(rawValue: "not_running")
}
