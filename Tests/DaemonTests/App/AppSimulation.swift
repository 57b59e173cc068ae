import Harness

@testable import Core
@testable import Daemon

/// One seeded life of two pages, a relay, and two machines that sync. The pages are paired with the
/// laptop, as two phones or as two browsers on one.
final class AppSimulation {
  /// A safeguard that is switched off, to show that the simulation can fail.
  enum Sabotage {
    /// A purge erases the installations' counters.
    case noCounter
    /// A page drops an action once it has posted it.
    case noAcknowledgement
    /// An edit does not say what it replaces.
    case noGuards
  }

  private static let stepCount = 120

  private let group: SimulatedGroup
  private let relay = MemoryRelay()
  private let laptop: PairedMachine
  private let desktop: SimulatedMachine
  private let pages: [SimulatedPage]
  private let sabotage: Sabotage?
  private var random: Seeded
  private var deskUser = SimulatedUser()
  private var phoneUser = PhoneUser()
  private var witness = Witness()
  private var phoneWitness = PhoneWitness()
  private var isLaptopOn = true
  private var backup: State?

  private var machines: [SimulatedMachine] { [laptop.machine, desktop] }

  init(seed: Int, process: PageProcess, sabotage: Sabotage? = nil) throws {
    group = try SimulatedGroup(seed: seed)
    random = Seeded(seed)
    self.sabotage = sabotage
    let config = seed.isMultiple(of: 3) ? "[reminders]\nstart = 20:00" : ""
    laptop = try PairedMachine(SimulatedMachine("laptop", in: group, config: config), relay: relay)
    desktop = try SimulatedMachine("desktop", in: group)
    pages = ["page A", "page B"].map { [relay] name in
      SimulatedPage(name, in: process, relay: relay)
    }
    try pages[0].order("begin")
  }

  /// Returns a sentence for each promise that was broken.
  func run() async throws -> [String] {
    for machine in machines {
      try await machine.link()
    }
    try await pairPages()
    for _ in 0..<Self.stepCount {
      pass(random.pick([1, 20, 20, 600, 3 * Length.hour]))
      try await takeStep()
    }
    try await settle()
    let ofPages = pages.flatMap { page in
      phoneWitness.violations(of: page, pairedWith: laptop.machine.state) + strayAlerts(of: page)
    }
    return Judge(witness, machines: machines).violations + phoneWitness.violations + ofPages
  }

  private func takeStep() async throws {
    let page = random.pick(pages)
    switch random.number(below: 100) {
    case 0..<26: try await act(on: page)
    case 26..<46: try exchange(page)
    case 46..<61: if isLaptopOn { try await runDaemon() }
    case 61..<73: try act(on: isLaptopOn ? random.pick(machines) : desktop)
    case 73..<81: try await sync(isLaptopOn ? random.pick(machines) : desktop)
    case 81..<85: spoilRelay()
    case 85..<88: relay.contents.mishaps[nextRequest()] = random.pick(MemoryRelay.Mishap.allCases)
    case 88..<91: page.isOnline = !random.oneIn(2)
    case 91..<94: try openOrShutLaptop()
    case 94..<95: page.clockError = random.pick([0, -4, 4]) * Length.minute
    case 95..<97: try answerReturned(on: page)
    case 97..<98: if isLaptopOn { try purge() }
    default: if isLaptopOn { try await backUpOrRestore() }
    }
  }

  private func pass(_ seconds: Int) {
    group.now = group.now + seconds
    relay.contents.now = group.now
  }

  // MARK: Pages

  private func pairPages() async throws {
    let names = random.oneIn(3) ? ["one", "one"] : ["one", "two"]
    for (page, name) in zip(pages, names) {
      if (try? laptop.machine.state.pairedDevice(named: name)) == nil {
        try laptop.machine.send(
          "app.pair",
          ["relay": MemoryRelay.url.json, "url": "https://app.example", "name": name.json])
        try await runDaemon(mayDie: false)
      }
      let link = try laptop.files.link(of: name, in: laptop.machine.state)
      page.alertTopic = link.alerts.topic
      try page.order("pair", ["link": link.link.json])
      try exchange(page)
    }
  }

  /// A mistake is undone at once, or when the desk has had it and may have built on it.
  private func act(on page: SimulatedPage) async throws {
    guard page.hasView, try page.order("send", phoneUser.nextOrder(on: page, &random)) else {
      return
    }
    phoneWitness.noteAction(on: page)
    phoneWitness.noteScreen(of: page)
    if sabotage == .noGuards { try page.order("dropGuards") }
    guard random.oneIn(8), let entry = page.shown["deeds"].array?.last?["entry"] else { return }
    if random.oneIn(2) { try exchange(page) }
    if isLaptopOn, random.oneIn(2) {
      try await runDaemon()
      try editAtDesk(recordOf: entry)
    }
    try page.order("send", ["action": ["action": "undo", "rev": entry["number"]]])
    phoneWitness.noteAction(on: page)
  }

  private func editAtDesk(recordOf entry: JSON) throws {
    let request = entry["request"]
    guard let (noun, _) = request["action"].string?.halves(at: "."),
      ["todo", "entry"].contains(noun)
    else { return try act(on: laptop.machine) }
    let text = "Desk, after \(entry["id"])"
    try send(
      Command("\(noun).update", ["id": request["id"], "text": text.json]), on: laptop.machine)
  }

  private func exchange(_ page: SimulatedPage) throws {
    pass(0)
    if random.oneIn(5) { try page.order("reload") }
    try page.order("round")
    if sabotage == .noAcknowledgement, page.hasView { try page.order("dropPosted") }
    phoneWitness.noteScreen(of: page)
  }

  private func answerReturned(on page: SimulatedPage) throws {
    guard let entry = page.deeds("returned").first?["entry"] else { return }
    let sendsAgain = entry["undoes"].isNull && random.oneIn(2)
    try page.order(sendsAgain ? "sendAgain" : "discard", ["number": entry["number"]])
    if sendsAgain { phoneWitness.noteAction(on: page, overrides: true) }
  }

  // MARK: Machines

  private func runDaemon(mayDie: Bool = true) async throws {
    pass(0)
    var stepsToLive = mayDie && random.oneIn(5) ? random.number(below: 8) : -1
    let hasEnded = try await laptop.work {
      stepsToLive -= 1
      return stepsToLive == -1
    } apply: {
      try applyQueuedAction()
    }
    if !hasEnded { witness.note("The daemon's work does not end.") }
  }

  private func applyQueuedAction() throws {
    let machine = laptop.machine
    guard let queued = machine.state.nextQueuedAction else {
      try watching(Witness.Action(machine: machine, deed: .tap)) { _ = try machine.applyTap() }
      return phoneWitness.noteLateActions(in: machine.state)
    }
    var action = Witness.Action(machine: machine, deed: queued.entry.deed == nil ? .edit : .tap)
    if queued.entry.undoes != nil {
      let step = try machine.state.installations[queued.installation]?.lastStep?.step(in: .vigil)
      action = Witness.Action(machine: machine, deed: .restore, step: step, isUndo: true)
    }
    let before = Screen(machine.state)
    try machine.send(own: queued)
    let after = Screen(machine.state)
    if !machine.outcome.isUndoable { action.step = nil }
    witness.note(action, from: before, to: after)
    phoneWitness.noteApplied(queued.entry, from: before, to: after, in: machine.state)
    phoneWitness.noteLateActions(in: machine.state)
  }

  private func act(on machine: SimulatedMachine) throws {
    try send(deskUser.nextAction(on: machine, &random), on: machine)
  }

  private func send(_ command: Command, on machine: SimulatedMachine) throws {
    try watching(Witness.Action(command, on: machine)) { try machine.sendUnlessRefused(command) }
  }

  private func watching(_ action: Witness.Action, _ body: () throws -> Void) throws {
    let before = Screen(action.machine.state)
    try body()
    witness.checkCount(on: action.machine)
    witness.note(action, from: before, to: Screen(action.machine.state))
  }

  private func sync(_ machine: SimulatedMachine) async throws {
    let before = Screen(machine.state)
    try await machine.sync()
    witness.noteMerge(from: before, to: Screen(machine.state), on: machine)
    while machine === laptop.machine, machine.state.hasQueuedActions {
      try applyQueuedAction()
    }
  }

  private func openOrShutLaptop() throws {
    isLaptopOn.toggle()
    if !isLaptopOn, random.oneIn(4) { pass(14 * Day.length) }
    if isLaptopOn { try laptop.launch(with: laptop.machine.state) }
  }

  private func purge() throws {
    let machine = laptop.machine
    try send(Command("purge", ["confirm": true]), on: machine)
    for installation in machine.state.installations where sabotage == .noCounter {
      machine.state.set(Installation.self, installation.key, nil)
    }
  }

  /// What only the replaced database held is lost by the user's own doing, so all has been heard.
  private func backUpOrRestore() async throws {
    guard let backup else { return backup = laptop.machine.state }
    try await settle()
    witness.noteLossOfStore(on: laptop.machine)
    witness.noteRestore(of: backup)
    try laptop.launch(with: backup)
  }

  // MARK: The relay

  private func nextRequest() -> Int {
    relay.contents.requestCount + 1 + random.number(below: 6)
  }

  private func spoilRelay() {
    var contents = relay.contents
    let letters = contents.past.filter { message in message.click == nil }
    let old = random.pick(letters)
    func again(in topic: String, _ text: String?) -> MemoryRelay.Message {
      MemoryRelay.Message(topic: topic, slot: old.slot, time: contents.now + Tap.delay, text: text)
    }
    switch random.number(below: 6) {
    case 0, 1: contents.messages = []
    case 2: contents.add(again(in: old.topic, old.text))
    case 3: contents.add(again(in: old.topic, old.text.map { text in text.dropLast(4) + "AAAA" }))
    case 4: contents.add(again(in: random.pick(letters).topic, old.text))
    default: contents.quota = contents.usedQuota + random.pick([0, 5, 32, 100_000, 100_000])
    }
    relay.contents = contents
  }

  private func strayAlerts(of page: SimulatedPage) -> [String] {
    let alerts = relay.waiting(in: page.alertTopic).filter { message in message.slot == "goal" }
    let times = alerts.map { alert in alert.click?.halves(at: "=")?.after ?? "" }
    let goalAt = laptop.machine.state.fast.goalAt
    // A page with a slow clock has an alert ring that much later.
    let isUnclear = goalAt.map { time in abs(time - group.now) <= Limit.clockDifference } ?? false
    let wanted = goalAt.flatMap { time in time > group.now ? [String(time.seconds)] : nil } ?? []
    return times == wanted || isUnclear
      ? [] : ["\(page.name) has the alerts \(times), and not \(wanted)."]
  }

  /// With no more faults, all talk to all until nothing is posted any more. That has to be soon.
  private func settle() async throws {
    relay.contents.mishaps = [:]
    relay.contents.quota = .max
    if !isLaptopOn { try openOrShutLaptop() }
    var quietRounds = 0
    for _ in 0..<24 where quietRounds < 2 {
      let before = (relay.contents.usedQuota, group.target.names)
      // Quiet may be a pause after a failure, which has to run out.
      pass(quietRounds == 0 ? 30 : Length.hour)
      for page in pages {
        page.isOnline = true
        try exchange(page)
      }
      try await runDaemon(mayDie: false)
      for machine in machines {
        try await sync(machine)
      }
      let isQuiet = (relay.contents.usedQuota, group.target.names) == before
      quietRounds = isQuiet ? quietRounds + 1 : 0
    }
    if quietRounds < 2 { witness.note("The pages and the daemon do not come to rest.") }
  }
}
