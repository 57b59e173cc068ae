import Client
import Core
import Host

/// Invented data and actions, the same on every run.
///
/// The benchmarks measure with this data, so a change here makes their figures incomparable.
package enum Workload {
  private static let hour: Int = 3600
  private static let day: Int = 24 * hour

  // MARK: A store that has been used for years

  private static let openTodoCount: Int = 20
  private static let tagCount: Int = 20
  private static let secondsBetweenEntries: Int = 30_000

  /// Daily fasts that end yesterday. Each starts at 18 to 20 h UTC, and lasts 13 to 20 hours.
  package static func csv(fasts: Int) -> String {
    var random = Seeded(1)
    let lastMidnight = Instant.now.seconds / day * day
    var table = "start,end,goal\n"
    for index in 0..<fasts {
      let daysAgo = fasts - index + 1
      let timeOfDay = 18 * hour + random.number(below: 2 * hour)
      let length = 13 * hour + random.number(below: 7 * hour)
      let start = Instant(seconds: lastMidnight - daysAgo * day + timeOfDay)
      let end = Instant(seconds: start.seconds + length)
      table += "\(start),\(end),16\n"
    }
    return table
  }

  /// A todo.txt of open to-dos. Each has the tag `home` and one of twenty others.
  package static func todoText(lines: Int) -> String {
    let todos = (0..<lines).map { index in
      "2024-03-01 Errand number \(index) in town +home +tag\(index % tagCount)\n"
    }
    return todos.joined()
  }

  /// Adds records to a sandbox's store. All but the last twenty to-dos are completed.
  package static func fill(_ sandbox: Sandbox, fasts: Int, todos: Int, entries: Int) throws {
    if fasts > 0 {
      try sandbox.ctl("import", "-", input: csv(fasts: fasts))
    }
    var actions: [JSON] = []
    for index in 0..<todos {
      let isCompleted = index < todos - openTodoCount
      actions.append([
        "action": "todo.add",
        "text": "Errand number \(index) in town",
        "completed": isCompleted.json,
        "tags": ["tag\(index % tagCount)"],
      ])
    }
    let text = String(repeating: "A day like others, with a walk and some tea. ", count: 4)
    for index in 0..<entries {
      let age = (entries - index) * secondsBetweenEntries
      actions.append(["action": "entry.add", "text": "\(index). \(text)", "at": .secondsAgo(age)])
    }
    for reply in try sandbox.connect().pipeline(actions) {
      _ = try reply.accepted()
    }
  }

  // MARK: Random actions

  /// Names that a pointer has to escape, or that look like an index or like each other.
  private static let awkwardTags: [JSON] = ["a/b", "m~n", "0", "日本", "\u{E9}", "e\u{301}"]
  /// Texts that JSON has to escape, and two that differ only in how the accent is encoded.
  private static let awkwardTexts: [JSON] = [
    "salt", "caf\u{E9}", "cafe\u{301}", "two\nlines", "nul\0", "\u{1B}[31m\"red\"",
  ]
  /// Record numbers are low, so that they often name a record that is there.
  private static let highestNumber: Int = 12

  /// An action of any kind that users send. Many are refused, as they would be in life.
  package static func action(_ random: inout Seeded) -> JSON {
    let id: JSON = random.oneIn(3) ? "last" : (random.number(below: highestNumber) + 1).json
    let timer: JSON = random.pick(["fast", "fast", "tea", "track"])
    let tag = random.pick(awkwardTags)
    let otherTag = random.pick(awkwardTags)
    let text = random.pick(awkwardTexts)
    let start = pastStart(&random)
    let end = Instant(seconds: start.seconds + 16 * hour)

    let timerVerbs: [JSON] = ["finish", "save", "reset", "pause", "resume", "timer.remove"]
    let removals: [JSON] = ["history.remove", "todo.remove", "entry.remove", "measurement.remove"]
    let dueDates: [JSON] = [.null, "2999-01-01"]
    let rules: [JSON] = [.null, "weekdays", "monthly"]
    var choices: [JSON] = [
      ["action": "start", "timer": timer, "goal": goal(&random)],
      ["action": "toggle", "timer": timer],
      ["action": random.pick(timerVerbs), "timer": timer],
      ["action": "adjust", "timer": timer, "goal": goal(&random)],
      ["action": "pomodoro.start", "label": tag],
      ["action": random.pick(["track.start", "track.update"]), "note": text, "tags": [tag]],
      ["action": random.pick(["track.start", "pomodoro.start"]), "todo": id],
      ["action": "todo.update", "id": id, "addAfter": ["last"]],
      ["action": random.pick(["pomodoro.skip", "pomodoro.pause", "pomodoro.stop"])],
      ["action": "history.add", "start": start.json, "end": end.json],
      ["action": "history.update", "id": id, "note": text],
      ["action": random.pick(removals), "id": id],
      planAction(&random),
      [
        "action": "todo.add", "text": text, "tags": [tag], "due": random.pick(dueDates),
        "repeat": random.pick(rules), "wait": random.pick(dueDates),
      ],
      ["action": "todo.annotate", "id": id, "text": text],
      [
        "action": "todo.update", "id": id, "text": text, "completed": random.pick([true, false]),
        "tags": [tag, otherTag],
      ],
      ["action": "entry.add", "text": text, "tags": [otherTag]],
      ["action": "entry.update", "id": id, "text": text],
      ["action": "measurement.add", "kind": random.pick(["weight", tag]), "value": 81.4.json],
      ["action": "measurement.update", "id": id, "value": 80, "at": start.json, "note": text],
      ["action": "tag.rename", "name": tag, "to": otherTag],
      ["action": random.pick(["tag.add", "tag.remove"]), "name": tag],
      ["action": "todo.filter", "filter": random.pick(["all", "active", "completed"])],
    ]
    // A wipe is rare, so that records have time to pile up.
    if random.oneIn(8) {
      choices.append(["action": "wipe", "confirm": true])
    } else {
      choices.append(["action": "tag.replace", "tags": [tag, otherTag, "0"]])
    }
    return random.pick(choices)
  }

  /// None has a time to start, so no reminder comes while a test runs.
  private static func planAction(_ random: inout Seeded) -> JSON {
    let weekday: JSON = random.pick(["mon", "tue", "sun"])
    let day: JSON = random.pick(["2023-11-20", "2023-11-21", "2024-01-01"])
    return random.pick([
      ["action": "plan.set", "days": [weekday], "goal": goal(&random), "from": day],
      ["action": "plan.set", "days": [weekday], "rest": true],
      ["action": random.pick(["plan.off", "rest.add", "rest.remove"]), "from": day],
    ])
  }

  /// A goal of two hours or more, which no timer reaches while a test runs.
  private static func goal(_ random: inout Seeded) -> JSON {
    let hours = 2 + random.number(below: 20)
    return "\(hours)h"
  }

  /// One of some hundred times, which are close enough for fasts at neighbouring ones to overlap.
  private static func pastStart(_ random: inout Seeded) -> Instant {
    let earliest = 1_700_000_000
    let spacing = 40_000
    return Instant(seconds: earliest + random.number(below: 400) * spacing)
  }
}
