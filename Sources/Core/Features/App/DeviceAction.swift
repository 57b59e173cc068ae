/// What clients can ask about phones with the app. Each only begins the work of an effect.
enum DeviceAction: ClientAction {
  case pair(PhoneServer, page: PageAddress?, name: String?)
  case check
  case unpair(name: String)

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    // Any of these has a failed pairing forgotten.
    let hadRefused = transaction.dropRefusedDevices()
    switch self {
    case .pair(let relay, let page, let name):
      let device = try transaction.beginPairing(through: relay, page: page, name: name)
      transaction.raise(.appPair)
      return ActionResult(["name": device.name.json] as JSON)

    case .check:
      let inUse = transaction.state.devices.map(\.pairing).filter(\.isInUse)
      guard !inUse.isEmpty || hadRefused else { throw Refusal.noDevice }
      for pairing in inUse {
        transaction.askForCheck(of: pairing)
      }
      transaction.raise(.appCheck)

    case .unpair(let name):
      let pairing = try transaction.state.pairedDevice(named: name).pairing
      transaction.retire(pairing)
      transaction.raise(.appUnpair)
    }
    return .nothing
  }
}

extension Refusal {
  package static let noDevice = Refusal(.notConfigured, "No phone has the app paired.")
    .suggesting(.action("app.pair", "pairs one through an ntfy server"))
}

extension State {
  /// Without a name, the only one.
  package func pairedDevice(named name: String?) throws -> (pairing: Pairing, device: Device) {
    let paired = devices.filter { pairing, _ in pairing.stage == .active }
    guard let first = paired.first else { throw Refusal.noDevice }
    let listing = Hint.query("app.devices", "lists the phones")
    guard let name else {
      if paired.count == 1 { return first }
      throw Refusal.invalid("Several phones are paired, so name one.").suggesting(listing)
    }
    guard let named = paired.first(where: { _, device in device.has(name) }) else {
      throw Refusal(.notFound, "No phone is paired as \(name.quoted).").suggesting(listing)
    }
    return named
  }
}

extension Device {
  fileprivate func has(_ name: String) -> Bool {
    self.name.lowercased() == name.lowercased()
  }
}

extension Transaction {
  fileprivate mutating func beginPairing(
    through relay: PhoneServer, page given: PageAddress?, name: String?
  ) throws -> Device {
    guard let page = given ?? preferences.app.page else {
      throw Refusal.usage("Say where the app's files are served, or set app.url.")
        .suggesting(.action("app.pair", "does that"))
    }
    guard relay.usesTLS || relay.isOnThisMachine else {
      throw Refusal.invalid("A page with https:// can only reach a relay that has https:// too.")
    }
    var trial = Pairing(key: stamp.nextID(), server: relay)
    let device = Device(name: try freeName(asked: name), page: page)
    trial.device = device
    trial.urgency = .asked
    put(trial)
    return device
  }

  private func freeName(asked name: String?) throws -> String {
    let others = state.devices.filter { pairing, _ in pairing.stage != .retired }.map(\.device)
    let unpairing = Hint.action("app.unpair", "shuts one out", ["name": name?.json])
    guard others.count < Limit.devices else {
      throw Refusal(.tooLarge, "At most \(Limit.devices) phones can be paired.")
        .suggesting(.query("app.devices", "lists them"))
    }
    let usualNames = ["phone"] + (2...Limit.devices).map { number in "phone-\(number)" }
    let candidates = name.map { asked in [asked] } ?? usualNames
    let free = candidates.first { candidate in !others.contains { other in other.has(candidate) } }
    guard let free else {
      throw Refusal(.conflict, "A phone is paired as \(candidates[0].quoted) already.")
        .suggesting(.query("app.link", "shows its link again", ["name": name?.json]), unpairing)
    }
    return free
  }

  /// Returns whether there were any.
  fileprivate mutating func dropRefusedDevices() -> Bool {
    let refused = state.devices.map(\.pairing).filter { pairing in pairing.stage == .refused }
    for pairing in refused {
      remove(pairing)
    }
    return !refused.isEmpty
  }
}
