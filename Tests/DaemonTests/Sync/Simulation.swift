import Harness

@testable import Core
@testable import Daemon

/// One seeded life of three to five machines, with every fault that sync has to survive.
final class Simulation {
  /// A safeguard that is switched off, to show that the simulation can fail.
  enum Sabotage {
    /// A machine forgets a file as soon as it has gone.
    case noRepair
    /// A machine forgets a record once it has told the others of its deletion.
    case noTombstones
  }

  private static let stepCount = 90
  private static let year = 365 * Day.length

  private let group: SimulatedGroup
  private let sabotage: Sabotage?
  private var random: Seeded
  private var user = SimulatedUser()
  private var witness = Witness()
  private var machines: [SimulatedMachine] = []
  /// This one stays offline for most of the run.
  private var traveller: SimulatedMachine?
  /// The machines whose round is under way.
  private var busy: Set<String> = []
  private var earlierTarget: [String: [UInt8]] = [:]
  private var backups: [String: State] = [:]

  private var target: MemoryTarget { group.target }

  init(seed: Int, sabotage: Sabotage? = nil) throws {
    group = try SimulatedGroup(seed: seed)
    random = Seeded(seed)
    self.sabotage = sabotage
  }

  /// Returns a sentence for each promise that was broken.
  func run() async throws -> [String] {
    for _ in 0..<3 {
      try await addMachineWithOwnRecords()
    }
    traveller = random.oneIn(2) ? machines.last : nil
    for step in 0..<Self.stepCount {
      if step == Self.stepCount - 10, traveller.take() != nil { group.now = group.now + Self.year }
      group.now = group.now + random.pick([1, 60, 3 * Length.hour])
      try await takeStep()
    }
    try await settle()
    // A machine that has only the target to go by must come to the same.
    let newcomer = try newMachine()
    machines.append(newcomer)
    try await join(newcomer)
    try await settle()
    witness.judge(machines)
    return witness.violations
  }

  private func takeStep() async throws {
    let machine = random.pick(machines)
    switch random.number(below: 100) {
    case 0..<52: try act(on: machine)
    case 52..<72: if machine !== traveller { try await sync(machine) }
    case 72..<84: if machine !== traveller { try await syncWithMishaps(machine) }
    case 84..<91: try spoilTarget()
    case 91..<93: machine.clockError = random.pick([0, 0, Self.year, -Self.year, 90])
    case 93..<95: try tapOnPhone()
    case 95..<96: try clone(machine)
    case 96..<97: try await addMachineWithOwnRecords()
    default: try await backUpOrRestore(machine)
    }
  }

  // MARK: Users

  private func act(on machine: SimulatedMachine) throws {
    let command = user.nextAction(on: machine, &random)
    try watching(machine, settles: ["sync.keep", "purge"].contains(command.name)) {
      do {
        try machine.send(ChangeRequest(.command(command), from: .client))
      } catch is Refusal {
        // Many are refused, as they would be in life.
      }
    }
  }

  private func watching(
    _ machine: SimulatedMachine, settles: Bool = false, _ action: () throws -> Void
  )
    throws
  {
    let before = Witness.View(machine.state)
    let steps = machine.steps
    try action()
    witness.checkCount(on: machine)
    let after = Witness.View(machine.state)
    if machine.steps.count < steps.count, let step = steps.last {
      witness.noteUndo(of: step, from: before, to: after)
    } else {
      witness.noteAction(from: before, to: after, settles: settles)
    }
  }

  /// Two daemons read the same tap.
  private func tapOnPhone() throws {
    let button: Tap.Button = random.pick([.start, .finish])
    let tap = Tap(id: "tap\(random.next())", button: button, at: group.now, expires: group.now)
    for machine in machines.shuffled(using: &random).prefix(2) {
      try watching(machine) { try machine.receive(tap) }
    }
  }

  // MARK: Machines

  private func newMachine() throws -> SimulatedMachine {
    let config = "[fast]\ngoal = \(random.pick([14, 16, 18]))h"
    let machine = try SimulatedMachine("machine \(machines.count + 1)", in: group, config: config)
    let offset = random.pick([-5, 0, 1, 9]) * Length.hour
    machine.zone = Zone { _ in offset }
    return machine
  }

  /// It may also have a copy of another's records, as the cloud copy would have brought them.
  private func addMachineWithOwnRecords() async throws {
    guard machines.count < 5 else { return }
    let machine = try newMachine()
    if let other = machines.first, random.oneIn(2) {
      try machine.importing(other.state)
      witness.noteCopy(of: machine.state)
    }
    let copied = Witness.View(machine.state)
    for _ in 0..<3 {
      try act(on: machine)
    }
    // What a store removes before it joins leaves no tombstone, so the others' copies stay.
    witness.noteUnrecordedRemovals(from: copied, to: Witness.View(machine.state))
    machines.append(machine)
    try await join(machine)
  }

  /// Joining is refused while the target has no sound file. The user then removes the damaged ones,
  /// as the refusal says, and the other machines fill the target again.
  private func join(_ machine: SimulatedMachine) async throws {
    try await machine.link()
    guard !machine.isLinked else { return }
    for file in machine.state.link(.refused)?.files ?? [] where file.fault == .altered {
      target.files[file.name] = nil
    }
    try await settle()
    try await machine.link()
  }

  private func clone(_ original: SimulatedMachine) throws {
    guard machines.count < 5 else { return }
    let clone = try newMachine()
    try clone.launch(with: original.state)
    machines.append(clone)
  }

  private func backUpOrRestore(_ machine: SimulatedMachine) async throws {
    guard let backup = backups[machine.name] else {
      backups[machine.name] = machine.state
      return
    }
    // What only the replaced database held is lost by the user's own doing, and not by sync's.
    try await settle()
    try machine.launch(with: backup)
  }

  // MARK: Rounds

  private func sync(_ machine: SimulatedMachine, dies: () -> Bool = { false }) async throws {
    guard machine.isLinked, busy.insert(machine.name).inserted else { return }
    defer { busy.remove(machine.name) }
    if sabotage == .noRepair { forgetMissingFiles(on: machine) }
    // The user may act during the round, so the merge is judged from just before it.
    var before = Witness.View(machine.state)
    try await machine.sync {
      before = Witness.View(machine.state)
      return dies()
    }
    witness.noteMerge(from: before, to: Witness.View(machine.state), on: machine)
    if sabotage == .noTombstones { forgetDeletions(on: machine) }
  }

  /// Something happens at one of the round's requests, or at all from there on.
  private func syncWithMishaps(_ machine: SimulatedMachine) async throws {
    let unluckyRequest = target.requestCount + 1 + random.pick([0, 1, 1, 2, 2, 3, 5, 9, 13])
    let kind = random.number(below: 4)
    let mishap: MemoryTarget.Mishap = random.pick([
      .fails, .losesReply, .cutsUpload, .showsLoginPage,
    ])
    var isDead = false
    target.beforeRequest = { [self] in
      guard !isDead else { return .fails }
      guard target.requestCount == unluckyRequest else { return nil }
      switch kind {
      case 0:
        isDead = true
        return mishap
      case 1:
        return mishap
      case 2:
        try act(on: machine)
      default:
        // So two machines can come to compact at once.
        let other = random.pick(machines.filter { $0 !== traveller })
        try await sync(other)
      }
      return nil
    }
    defer { target.beforeRequest = { nil } }
    try await sync(machine) { isDead }
  }

  private func spoilTarget() throws {
    let name = target.names.isEmpty ? "none.vigil" : random.pick(target.names)
    let contents = target.files[name]
    switch random.number(below: 12) {
    case 0: target.files = [:]
    case 1: target.files[name] = nil
    case 2: earlierTarget = target.files
    case 3: target.files = earlierTarget
    case 4: target.files.merge(earlierTarget) { current, _ in current }
    case 5: target.hidden = Set(target.names.filter { _ in random.oneIn(2) })
    case 6: target.hidden = []
    case 7: target.flipByte(in: name)
    case 8: target.files[name] = contents.map { Array($0.prefix($0.count / 2)) }
    case 9: target.files["\(name.prefix(8)).sync-conflict-20270115-080000-ABCDEFG.vigil"] = contents
    case 10: target.files[name] = MemoryTarget.loginPage
    default:
      target.files["notes.txt"] = Array("Not Vigil's".utf8)
      target.files[target.newName()] = try SyncKey.random().seal(SyncFile().bytes)
    }
  }

  /// With no more faults, runs rounds until they change nothing. That has to be soon.
  private func settle() async throws {
    target.hidden = []
    for _ in 0..<8 {
      let before = target.names
      for machine in machines {
        try await sync(machine)
      }
      if target.names == before { return }
    }
    witness.note("The rounds do not come to rest.")
  }

  // MARK: Sabotage

  private func forgetMissingFiles(on machine: SimulatedMachine) {
    guard var link = machine.state.link(.active) else { return }
    link.files.removeAll { target.files[$0.name] == nil }
    machine.state.set(SyncLink.self, link.key, link.row)
  }

  private func forgetDeletions(on machine: SimulatedMachine) {
    for entry in machine.state.ledger where entry.isDeleted {
      if machine.state.unsentChanges[entry.key] == nil {
        machine.state.set(LedgerEntry.self, entry.key, nil)
      }
    }
  }
}
