import Harness

@testable import Core

/// Thinks up what a user does next on a page, as its screens would send it. Each text is new.
struct PhoneUser {
  private var textCount = 0

  mutating func nextOrder(on page: SimulatedPage, _ random: inout Seeded) -> JSON {
    textCount += 1
    let text = "Phone \(textCount)".json
    return switch random.number(below: 10) {
    case 0...3: fasting(on: page, note: text, &random)
    case 4...7: records(on: page, text: text, &random)
    default:
      [
        "parse": [
          "as": "measurement", "text": "\(200 + textCount) kg".json, "fields": ["kind": "weight"],
        ]
      ]
    }
  }

  private func fasting(on page: SimulatedPage, note: JSON, _ random: inout Seeded) -> JSON {
    let earlier = (page.now - random.number(below: 4 * Length.hour)).json
    guard page.shown["running"].isNull else {
      return random.pick([
        ["action": ["action": "finish"]], ["action": ["action": "finish"]],
        ["action": ["action": "finish"]], ["action": ["action": "reset"]],
        ["action": ["action": "adjust", "goal": "13h", "keep": false]],
        ["parse": ["as": "action", "text": "adjust", "fields": ["start": earlier]]],
      ])
    }
    let last = page.shown["lastFast"]
    guard !last.isNull, random.oneIn(3) else { return ["action": ["action": "start"]] }
    return random.pick([
      ["parse": ["as": "history", "id": last["id"], "fields": ["end": earlier]]],
      ["action": ["action": "history.remove", "id": last["id"]]],
      [
        "action": [
          "action": "history.update", "id": last["id"], "note": note,
          "replaces": ["note": last["note"]],
        ]
      ],
    ])
  }

  private func records(on page: SimulatedPage, text: JSON, _ random: inout Seeded) -> JSON {
    let (list, noun) = random.pick([("todos", "todo"), ("todos", "todo"), ("entries", "entry")])
    let shown = page.shown[list].array ?? []
    guard !shown.isEmpty, !random.oneIn(3) else {
      return ["parse": ["as": noun.json, "text": text]]
    }

    let record = random.pick(
      Array(
        shown.sorted { first, second in first["id"].description < second["id"].description }.suffix(
          4)))
    let update: JSON = ["action": "\(noun).update".json, "id": record["id"]]
    let edit = update.merging(["text": text, "replaces": ["text": record["text"]]])
    let toggle =
      noun == "todo" ? update.with("completed", (record["completed"] == false).json) : edit
    return [
      "action": random.pick([
        edit, edit, toggle, ["action": "\(noun).remove".json, "id": record["id"]],
      ])
    ]
  }
}
