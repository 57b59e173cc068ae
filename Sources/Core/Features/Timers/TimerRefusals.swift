// Why a timer cannot do what was asked, and what to type instead.
extension GoalTimer {
  /// The timer at the beginning of a sentence.
  var subject: String { isFast ? "The fast" : name.quoted }

  /// A command about this timer, in quotes, as in `"ctl stop tea"`.
  package func command(_ verb: String, _ rest: String? = nil) -> String {
    let words = ["ctl", verb, isFast ? nil : name.shellWord, rest].compactMap { $0 }
    return "\"\(words.joined(separator: " "))\""
  }

  var notRunning: Refusal {
    let cure =
      switch phase {
      case .paused: "\(command("resume")) goes on with it."
      case .finished where isFast:
        "\(command("start")) starts the next, and \"ctl history edit last\" corrects this one."
      default: "\(command("start")) starts it."
      }
    return Refusal(.notRunning, "\(subject) is \(phase.rawValue), not running. \(cure)")
  }

  /// Whoever starts a timer that is past its goal has most likely forgotten to end it.
  func alreadyStarted(_ wording: Wording) -> Refusal {
    let length = Length.span(elapsed(at: wording.now), daysFrom: Length.longWait)
    var sentences = ["\(subject) is already \(phase.rawValue)."]
    if let start { sentences.append("It has run for \(length), since \(wording.time(start)).") }

    if let goalAt, goalAt <= wording.now {
      let atTime = command("stop", wording.zone.local(goalAt).dayAndMinute)
      let afterLength = command("stop", "+" + Length.text(goal))
      sentences.append(
        "To end it when it really ended, say when, as in \(atTime) or \(afterLength).")
    } else if phase == .paused {
      sentences.append("\(command("resume")) goes on with it.")
    } else {
      sentences.append(
        "\(command("stop", "[TIME]")) ends it, and \(command("adjust")) corrects it.")
    }
    sentences.append("\(command("cancel")) discards it.")
    return Refusal(.alreadyRunning, sentences.joined(separator: " "))
  }
}

extension Hint {
  static func newTimer(_ name: String, goal: String) -> Hint {
    .action("start", "starts a new timer", ["timer": name.json, "goal": goal.json])
  }
}
