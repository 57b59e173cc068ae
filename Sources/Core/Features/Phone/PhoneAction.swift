/// What clients can ask of the phone. Each only begins the work, which an effect then does.
enum PhoneAction: ClientAction {
  case setUp(PhoneServer)
  case check
  case unpair

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .setUp(let server):
      transaction.beginPairing(with: server)
      transaction.raise(.phoneSetup)
    case .check:
      try transaction.checkPhone()
      transaction.raise(.phoneCheck)
    case .unpair:
      transaction.unpair()
      transaction.raise(.phoneOff)
    }
    return ActionResult(Phone(in: transaction.state))
  }
}

/// The machine is about to suspend or shut down, so this is the last chance to talk to the phone's server.
package struct PrepareForSuspend: DaemonAction {
  package init() {}

  package var command: Command { Command("phone.suspending") }

  package func reduce(in transaction: inout Transaction) {
    transaction.hurryPairings()
  }
}

/// The pairings whose topics a launch has found, by their keys.
///
/// A store that was restored or begun anew may not know of one. Its alert is then withdrawn.
package struct FoundPairings: DaemonAction {
  private let servers: [String: PhoneServer]

  package init(_ servers: [String: PhoneServer]) {
    self.servers = servers
  }

  package var command: Command { Command("phone.found") }

  package func reduce(in transaction: inout Transaction) {
    for (key, server) in servers where Identifier.isWellFormed(key) {
      guard transaction.state.pairings[key] == nil else { continue }
      transaction.retire(Pairing(key: key, server: server))
    }
  }
}

extension Refusal {
  package static let notPaired = Refusal(.notConfigured, "No phone is paired.")
    .suggesting(.action("phone.setup", "pairs one through an ntfy server"))
}

extension Transaction {
  /// A pairing that works stays until another server has been found to work too.
  fileprivate mutating func beginPairing(with server: PhoneServer) {
    dropUnfinishedPairings()
    // The same server keeps its topics, so the phone stays subscribed.
    if var active = state.pairing(.active), active.server == server,
      active.problem?.kind != .topicsLost
    {
      active.login = nil
      return askForCheck(of: active)
    }
    var trial = Pairing(key: stamp.nextID(), server: server)
    trial.urgency = .asked
    put(trial)
  }

  fileprivate mutating func checkPhone() throws {
    guard let active = state.pairing(.active) else { throw Refusal.notPaired }
    if let refused = state.pairing(.refused) { remove(refused) }
    askForCheck(of: active)
  }

  fileprivate mutating func unpair() {
    dropUnfinishedPairings()
    retireActivePairing()
    // One that could not be withdrawn before gets another try as well.
    for pairing in state.buttonPairings {
      askForCheck(of: pairing)
    }
  }

  mutating func askForCheck(of pairing: Pairing) {
    var asked = pairing
    asked.surprises = 0
    if asked.tapsNeedLogin { asked.login = nil }
    asked.replacesMissingCard = asked.stage == .active
    asked.device?.checkView(at: now)
    asked.lookAgain(.asked)
    put(asked)
  }

  private mutating func dropUnfinishedPairings() {
    for pairing in state.buttonPairings where !pairing.isInUse {
      remove(pairing)
    }
  }
}
