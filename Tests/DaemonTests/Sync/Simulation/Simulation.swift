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
    /// An undo leaves tombstones, as in release 2.
    case noClaims
    /// Leaving drops the ledger, as in release 2.
    case noLedgerAfterLeaving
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
  /// Exports that any machine may import, at any later time.
  private var files: [State] = []

  private var target: MemoryTarget { group.target }

  init(seed: Int, sabotage: Sabotage? = nil) throws {
    group = try SimulatedGroup(seed: seed)
    random = Seeded(seed)
    self.sabotage = sabotage
  }

  /// Returns a sentence for each promise that was broken.
  func run() async throws -> [String] {
    try makeFileOfOtherApp()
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
    machines.append(try newMachine())
    for machine in machines where !machine.isLinked {
      try await join(machine)
    }
    try await settle()
    return Judge(witness, machines: machines).violations
  }

  private func takeStep() async throws {
    let machine = random.pick(machines)
    switch random.number(below: 100) {
    case 0..<48: try await act(on: machine)
    case 48..<66: if machine !== traveller { try await sync(machine) }
    case 66..<75: if machine !== traveller { try await syncWithMishaps(machine) }
    case 75..<80: try spoilTarget()
    case 80..<81: machine.clockError = random.pick([0, 0, Self.year, -Self.year, 90])
    case 81..<85: try tapOnPhone()
    case 85..<86: try clone(machine)
    case 86..<87: try await addMachineWithOwnRecords()
    case 87..<89: files.append(machine.state)
    case 89..<93: try await importFile(on: machine)
    case 93..<97: try await leaveOrJoin(machine)
    case 97..<98: try await wipe(machine)
    default: try await backUpOrRestore(machine)
    }
  }

  // MARK: Users

  private func act(on machine: SimulatedMachine) async throws {
    let command = user.nextAction(on: machine, &random)
    var action = Witness.Action(command, on: machine)
    if action.step?.summary == "wipe" {
      guard action.isUndo else { return try await wipe(machine, by: command) }
      action.deed = .copy
    }
    try watching(action) { try machine.sendUnlessRefused(command) }
  }

  private func watching(_ action: Witness.Action, _ body: () throws -> Void) throws {
    let before = Screen(action.machine.state)
    try body()
    if sabotage == .noClaims { forgetClaims(on: action.machine) }
    witness.checkCount(on: action.machine)
    witness.note(action, from: before, to: Screen(action.machine.state))
  }

  /// One daemon reads the tap, or two do. It may be hours old.
  private func tapOnPhone() throws {
    let button: Tap.Button = random.pick([.start, .finish])
    let time = group.now - random.pick([0, 0, 2, 10]) * Length.hour
    let tap = Tap(id: "tap\(random.next())", button: button, at: time, expires: group.now)
    for machine in machines.shuffled(using: &random).prefix(random.pick([1, 1, 2])) {
      try machine.fetch([tap])
      try applyTaps(on: machine)
    }
  }

  private func applyTaps(on machine: SimulatedMachine) throws {
    while machine.state.nextLateAction != nil {
      try watching(Witness.Action(machine: machine, deed: .tap)) { _ = try machine.applyTap() }
    }
  }

  private func makeFileOfOtherApp() throws {
    let app = try newMachine()
    try app.send("history.add", ["start": "2027-01-01T20:00:00Z", "end": "2027-01-02T12:00:00Z"])
    try app.send("todo.add", ["text": "From a file", "due": "2027-02-01", "repeat": "weekly"])
    try app.send("measurement.add", ["kind": "weight", "value": 91, "unit": "kg"])
    files.append(app.state)
  }

  /// A mistaken import is usually undone at once.
  private func importFile(on machine: SimulatedMachine) async throws {
    let file = random.pick(files)
    try watching(Witness.Action(machine: machine, deed: .copy)) { try machine.importing(file) }
    guard machine.outcome.isUndoable, random.oneIn(3) else { return }
    let undo = Witness.Action(
      machine: machine, deed: .restore, step: machine.nextUndo, isUndo: true)
    try watching(undo) { try machine.send("undo") }
  }

  private func leaveOrJoin(_ machine: SimulatedMachine) async throws {
    guard machine.isLinked else { return try await join(machine) }
    // What has not gone out by then is as safe as what the user does after leaving.
    try await settle()
    guard random.oneIn(2), machines.count(where: \.isLinked) > 1 else { return }
    try machine.send("sync.leave")
    if sabotage == .noLedgerAfterLeaving { forgetLedger(on: machine) }
  }

  private func wipe(
    _ machine: SimulatedMachine, by command: Command = Command("wipe", ["confirm": true])
  ) async throws {
    guard busy.isEmpty, machines.contains(where: { $0.isLinked && $0 !== machine }) else { return }
    try await settle()
    witness.noteLossOfStore(on: machine)
    try machine.sendUnlessRefused(command)
  }

  // MARK: Machines

  private func newMachine() throws -> SimulatedMachine {
    let config = "[fast]\ngoal = \(random.pick([14, 16, 18]))h"
    let machine = try SimulatedMachine("machine \(machines.count + 1)", in: group, config: config)
    let offset = random.pick([-5, 0, 1, 9]) * Length.hour
    machine.zone = Zone { _ in offset }
    try machine.pairPhone()
    return machine
  }

  /// It may also have a copy of another's records, as the cloud copy would have brought them.
  private func addMachineWithOwnRecords() async throws {
    guard machines.count < 5 else { return }
    let machine = try newMachine()
    if let other = machines.first, random.oneIn(2) {
      try watching(Witness.Action(machine: machine, deed: .copy)) {
        try machine.importing(other.state)
      }
    }
    for _ in 0..<3 {
      try await act(on: machine)
    }
    machines.append(machine)
    if machines.count == 1 || !random.oneIn(4) { try await join(machine) }
  }

  /// Joining is refused while the target has no sound file. The user then removes the damaged ones,
  /// as the refusal says, and the other machines fill the target again.
  private func join(_ machine: SimulatedMachine) async throws {
    try await link(machine)
    guard !machine.isLinked else { return }
    for file in machine.state.link(.refused)?.files ?? [] where file.fault == .altered {
      target.files[file.name] = nil
    }
    try await settle()
    try await link(machine)
  }

  private func link(_ machine: SimulatedMachine) async throws {
    let before = Screen(machine.state)
    try await machine.link()
    witness.noteMerge(from: before, to: Screen(machine.state), on: machine)
    if machine.isLinked { witness.noteAsPublished(by: machine) }
    try applyTaps(on: machine)
  }

  private func clone(_ original: SimulatedMachine) throws {
    guard machines.count < 5, original.isLinked else { return }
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
    guard machines.contains(where: { $0.isLinked && $0 !== machine }) else { return }
    try await settle()
    witness.noteLossOfStore(on: machine)
    witness.noteRestore(of: backup)
    try machine.launch(with: backup)
  }

  // MARK: Rounds

  private func sync(_ machine: SimulatedMachine, dies: () -> Bool = { false }) async throws {
    guard machine.isLinked, busy.insert(machine.name).inserted else { return }
    defer { busy.remove(machine.name) }
    if sabotage == .noRepair { forgetMissingFiles(on: machine) }
    // The user may act during the round, so the merge is judged from just before it.
    var before = Screen(machine.state)
    try await machine.sync {
      before = Screen(machine.state)
      return dies()
    }
    witness.noteMerge(from: before, to: Screen(machine.state), on: machine)
    try applyTaps(on: machine)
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
        try await act(on: machine)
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
    for _ in 0..<12 {
      let before = target.names
      for machine in machines {
        try await sync(machine)
      }
      let hasUnsent = machines.contains { $0.isLinked && !$0.state.unsentChanges.isEmpty }
      if target.names == before, !hasUnsent { return }
    }
    witness.note("The rounds do not come to rest.")
  }

  // MARK: Sabotage

  private func forgetMissingFiles(on machine: SimulatedMachine) {
    guard var link = machine.state.link(.active) else { return }
    link.files.removeAll { target.files[$0.name] == nil }
    machine.state.set(SyncLink.self, link.key, link.row)
  }

  private func forgetClaims(on machine: SimulatedMachine) {
    func withoutClaims(_ record: SyncedRecord) -> SyncedRecord {
      let writes = record.writes.compactMap { write -> SyncedRecord.Write? in
        guard write.field == SyncField.claim else { return write }
        let tombstone = SyncedRecord.Write(
          field: SyncField.deleted, stamp: write.stamp, value: "undone")
        return Claim(write.value).stands ? nil : tombstone
      }
      return SyncedRecord(writes: writes, replacements: record.replacements)
    }
    for var entry in machine.state.ledger {
      entry.record = withoutClaims(entry.record)
      machine.state.set(LedgerRow.self, entry.key, LedgerRow(whole: entry).row)
    }
    for var changes in machine.state.unsentChanges {
      changes.groups = changes.groups.map { UnsentChanges.Group(keys: $0.keys) }
      machine.state.set(UnsentChanges.self, changes.key, changes.row)
    }
  }

  private func forgetLedger(on machine: SimulatedMachine) {
    let types: [any Core.Record.Type] = [LedgerRow.self, UnsentChanges.self, SyncLink.self]
    for row in types.flatMap({ machine.state.table($0).rows }) {
      machine.state.set(row.type, row.key, nil)
    }
  }

  private func forgetDeletions(on machine: SimulatedMachine) {
    for entry in machine.state.ledger where entry.isDeleted {
      if !machine.state.unsentKeys.contains(ExactText(entry.key)) {
        machine.state.set(LedgerRow.self, entry.key, nil)
      }
    }
  }
}

extension SimulatedMachine {
  func sendUnlessRefused(_ command: Command) throws {
    do {
      try send(ChangeRequest(.command(command), from: .client, in: .vigil))
    } catch is Refusal {
      // Many are refused, as they would be in life.
    }
  }
}
