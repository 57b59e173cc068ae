import Client
import Core
import Host
import Posix

/// Invented data and actions, the same on every run.
package enum Workload {
  /// Daily fasts that end yesterday.
  package static func csv(fasts: Int) -> String {
    var random = Seeded(1)
    let midnight = Instant(seconds: Instant.now.seconds / Day.length * Day.length)
    let rows = (0..<fasts).map { index -> String in
      let start =
        midnight + ((index - fasts - 1) * Day.length + 18 * 3600 + random.number(below: 7200))
      return "\(start),\(start + (13 * 3600 + random.number(below: 7 * 3600))),16\n"
    }
    return "start,end,goal\n" + rows.joined()
  }

  /// All but the last twenty to-dos are completed.
  package static func fill(_ sandbox: Sandbox, fasts: Int, todos: Int, entries: Int) throws {
    if fasts > 0 { try sandbox.ctl("import", "-", input: csv(fasts: fasts)) }
    let text = String(repeating: "A day like others, with a walk and some tea. ", count: 4)
    let actions: [JSON] =
      (0..<todos).map {
        [
          "action": "todo.add", "text": "Errand number \($0) in town",
          "completed": ($0 < todos - 20).json,
          "tags": ["tag\($0 % 20)"],
        ]
      }
      + (0..<entries).map {
        [
          "action": "entry.add", "text": "\($0). \(text)",
          "at": (Instant.now + (($0 - entries) * 30_000)).json,
        ]
      }
    for reply in try sandbox.connect().pipeline(actions) { _ = try reply.accepted() }
  }

  /// An action of any kind that users send. Many are refused, as they would be in life.
  package static func action(_ random: inout Seeded) -> JSON {
    let id: JSON = random.number(below: 3) == 0 ? "last" : (random.number(below: 12) + 1).json
    let timer: JSON = random.pick(["fast", "fast", "tea"])
    let names: [JSON] = ["a/b", "m~n", "0", "日本", "\u{E9}", "e\u{301}"]
    let (tag, other) = (random.pick(names), random.pick(names))
    let text: JSON = random.pick([
      "salt", "caf\u{E9}", "cafe\u{301}", "two\nlines", "nul\0", "\u{1B}[31m\"red\"",
    ])
    let start = Instant(seconds: 1_700_000_000 + random.number(below: 400) * 40_000)
    let actions: [JSON] = [
      ["action": "start", "timer": timer, "goal": "\(random.number(below: 20) + 2)h"],
      ["action": "toggle", "timer": timer],
      [
        "action": random.pick(["finish", "save", "reset", "pause", "resume", "timer.remove"]),
        "timer": timer,
      ],
      ["action": "adjust", "timer": timer, "goal": "\(random.number(below: 20) + 2)h"],
      ["action": "history.add", "start": start.json, "end": (start + 57_600).json],
      ["action": "history.update", "id": id, "note": text],
      ["action": random.pick(["history.remove", "todo.remove", "entry.remove"]), "id": id],
      [
        "action": "todo.add", "text": text, "tags": [tag],
        "due": random.pick([.null, "2999-01-01"]),
      ],
      [
        "action": "todo.update", "id": id, "text": text, "completed": random.pick([true, false]),
        "tags": [tag, other],
      ],
      ["action": "entry.add", "text": text, "tags": [other]],
      ["action": "entry.update", "id": id, "text": text],
      ["action": "tag.rename", "name": tag, "to": other],
      ["action": random.pick(["tag.add", "tag.remove"]), "name": tag],
      ["action": "todo.filter", "filter": random.pick(["all", "active", "completed"])],
      random.number(below: 8) == 0
        ? ["action": "wipe", "confirm": true]
        : ["action": "tag.replace", "tags": [tag, other, "0"]],
    ]
    return random.pick(actions)
  }
}
