/// What the daemon keeps of a phone with the app outside the database, and so out of backups.
package struct KeptDevice: Fielded {
  package static let blank = KeptDevice(of: .blank, Device.blank)
  package static let fields: [Field<KeptDevice>] = [
    Field("server", \.server, required: true),
    Field("name", \.name, required: true),
    Field("page", \.page, required: true),
    Field("isRevoked", \.isRevoked, sparse: true),
    Field("acknowledged", \.acknowledged),
  ]

  var server: PhoneServer
  var name: String
  var page: PageAddress
  package var isRevoked = false
  /// For each installation, the last action that a head has acknowledged.
  package var acknowledged = Keyed<Int>()

  package init(of pairing: Pairing, _ device: Device) {
    server = pairing.server
    name = device.name
    page = device.page
  }
}

/// The phones whose keys a launch has found, by their pairings' keys.
///
/// A restored backup may be from before a phone was paired, acted or was shut out. None of that is
/// undone by the restore: the phone stays as it was last known.
package struct FoundDevices: DaemonAction {
  private let devices: [String: KeptDevice]
  /// Those of all the files, also of any that cannot be read.
  private let keys: Set<String>

  package init(_ devices: [String: KeptDevice], keys: Set<String>) {
    self.devices = devices
    self.keys = keys
  }

  package func concerns(_ state: State) -> Bool { !keys.isEmpty || !state.devices.isEmpty }

  package var command: Command { Command("app.found") }

  package func reduce(in transaction: inout Transaction) {
    for (pairing, device) in transaction.state.devices
    where pairing.isInUse && !keys.contains(pairing.key) {
      transaction.remove(pairing)
      guard pairing.stage == .active else { continue }
      let body =
        "The restored store had \(device.name.quoted), which has been unpaired since, or was paired with another machine."
      transaction.post(
        Notice(
          summary: "A phone is not paired", body: body, hints: [.action("app.pair", "pairs one")]))
    }
    for (key, kept) in devices where Identifier.isWellFormed(key) {
      let known = transaction.state.pairings[key]
      var pairing = known ?? Pairing(key: key, server: kept.server)
      if known == nil {
        pairing.device = Device(name: kept.name, page: kept.page)
        pairing.stage = .active
        pairing.lookAgain(.prompt)
        transaction.put(pairing)
      }
      if kept.isRevoked, pairing.stage != .retired { transaction.retire(pairing) }
      for (id, number) in kept.acknowledged.rows where Identifier.isWellFormed(id) {
        transaction.skipActions(of: id, on: key, upTo: number)
      }
    }
  }
}
