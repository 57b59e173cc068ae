import Harness

@testable import Core

/// Thinks up what a user does next. There are few records, so machines often change the same one.
struct SimulatedUser {
  private var textCount = 0

  mutating func nextAction(on machine: SimulatedMachine, _ random: inout Seeded) -> Command {
    textCount += 1
    let text = "Text \(textCount)".json
    switch random.number(below: 12) {
    case 0...2: return fasting(on: machine, note: text, &random)
    case 3...5: return todos(on: machine, text: text, &random)
    case 6...7: return otherRecords(on: machine, text: text, &random)
    case 8...9: return Command("undo")
    case 10: return Command(machine.nextRedo == nil ? "undo" : "redo")
    default: return housekeeping(on: machine, &random)
    }
  }

  private func fasting(on machine: SimulatedMachine, note: JSON, _ random: inout Seeded) -> Command
  {
    let goal = (random.pick([12, 16, 20]) * Length.hour).json
    let earlier = machine.now - random.number(below: 30 * Length.hour)
    let id = Self.id(among: machine.state.history.map(\.id), &random)
    let whileRunning = [
      Command("finish"), Command("finish", ["note": note]), Command("save", ["note": note]),
      Command("reset"), Command("adjust", ["start": earlier.json]),
      Command("adjust", ["goal": goal]),
    ]
    if machine.state.fast.isActive, !random.oneIn(4) { return random.pick(whileRunning) }
    return random.pick([
      Command("start"), Command("start"), Command("start", ["goal": goal]), Command("save"),
      Command("goal.set", ["goal": goal]),
      Command("history.add", ["start": (earlier - 8 * Length.hour).json, "end": earlier.json]),
      Command("history.update", ["id": id, "note": note]),
      Command("history.update", ["id": id, "note": .null]),
      Command("history.update", ["id": id, "end": earlier.json]),
      Command("history.update", ["id": id, "start": (earlier - 20 * Length.hour).json]),
      Command("history.add", ["start": "2027-01-10T20:00:00Z", "end": "2027-01-11T12:00:00Z"]),
      Command("history.remove", ["id": id]),
    ])
  }

  private func todos(on machine: SimulatedMachine, text: JSON, _ random: inout Seeded) -> Command {
    let id = Self.id(among: machine.state.todos.map(\.id), &random)
    let tags = Self.tags(&random)
    let due = random.pick([.null, "2027-02-01", "2027-02-02T09:00:00Z"] as [JSON])
    let add = Command(
      "todo.add",
      ["text": text, "tags": tags, "due": due, "repeat": random.pick([.null, "daily"])])
    guard !machine.state.todos.isEmpty else { return add }
    return random.pick([
      add, Command("todo.update", ["id": id, "text": text]),
      Command("todo.update", ["id": id, "text": text]),
      Command("todo.update", ["id": id, "completed": random.pick([true, true, false])]),
      Command("todo.update", ["id": id, "tags": tags, "due": due]),
      Command("todo.update", ["id": id, "priority": random.pick([.null, "A", "B", "C"])]),
      Command("todo.annotate", ["id": id, "text": text]),
      Command("todo.update", ["id": id, "annotations": [text]]),
      Command("todo.remove", ["id": id]),
    ])
  }

  private func otherRecords(on machine: SimulatedMachine, text: JSON, _ random: inout Seeded)
    -> Command
  {
    let entry = Self.id(among: machine.state.entries.map(\.id), &random)
    let reading = Self.id(among: machine.state.measurements.map(\.id), &random)
    let weight = (70 + Double(textCount) / 4).json
    return random.pick([
      Command("entry.add", ["text": text, "tags": Self.tags(&random)]),
      Command("entry.update", ["id": entry, "text": text]),
      Command("entry.remove", ["id": entry]),
      Command("measurement.add", ["kind": "weight", "value": weight, "unit": "kg"]),
      Command("measurement.update", ["id": reading, "value": weight]),
      Command("measurement.update", ["id": reading, "note": text]),
      Command("measurement.remove", ["id": reading]),
    ])
  }

  private func housekeeping(on machine: SimulatedMachine, _ random: inout Seeded) -> Command {
    let conflicts = machine.state.syncConflicts
    let conflict = Self.id(among: conflicts.map(\.id), &random)
    let start = conflicts.first { $0.id.json == conflict }?.other.start
    let end = (start ?? machine.now) + Length.hour
    return random.pick([
      Command("tag.rename", ["name": Self.tag(&random), "to": Self.tag(&random)]),
      Command("tag.remove", ["name": Self.tag(&random)]),
      Command("sync.keep", ["id": conflict, "version": "current"]),
      Command("sync.keep", ["id": conflict, "version": "other"]),
      Command("sync.keep", ["id": conflict, "version": random.pick(["earlier", "later"])]),
      Command("sync.keep", ["id": conflict, "version": "other", "end": end.json]),
      Command("sync.undo"),
      // A machine that has left lists no conflicts, so its user could not know what a purge erases.
      Command("purge", ["confirm": machine.isLinked.json]),
    ])
  }

  private static func id(among ids: [String], _ random: inout Seeded) -> JSON {
    ids.isEmpty ? "none" : random.pick(Array(ids.prefix(3))).json
  }

  private static func tag(_ random: inout Seeded) -> JSON {
    random.pick(["home", "a/b", "caf\u{E9}", "cafe\u{301}"])
  }

  private static func tags(_ random: inout Seeded) -> JSON {
    .array((0..<random.number(below: 3)).map { _ in tag(&random) })
  }
}
