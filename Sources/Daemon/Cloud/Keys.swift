import Core
import Posix

/// Every key on this machine.
struct Keys: Sendable {
  /// The name of the key for a store that does not sync.
  private static let recoveryName: String = "recovery"

  /// Those of sync's links. One goes with its link.
  let sync: KeyFiles
  /// Those that have sealed or opened a cloud copy. They stay until a purge finds no such copy.
  let cloud: KeyFiles

  func files(for secret: Secret) -> KeyFiles {
    secret == .joinCode ? sync : cloud
  }

  /// The key for new cloud copies: sync's, or else the recovery key, which is made if need be.
  func sealingKey(in state: State) throws -> SyncKey {
    if let link = state.link(.active) { return try sync.key(named: link.key) }
    let path = cloud.path(for: Self.recoveryName)
    if !Files.exists(path) { try cloud.store(.random(), as: Self.recoveryName) }
    do {
      return try cloud.read(Self.recoveryName)
    } catch is Refusal {
      throw ServiceFailure.permanent(
        "\(path) is damaged. Write the recovery code into it, or remove it to get a new one.")
    }
  }

  /// Makes a key whose code the user has typed the recovery key, unless they keep another's code.
  func adoptAsRecoveryKey(_ key: SyncKey, in state: State) throws {
    if let own = readableRecoveryKey, state.hasShownCode(ofKey: own.id) { return }
    try cloud.store(key, as: Self.recoveryName)
  }

  /// An adopted key may be a join code. After a rekey, a lost machine still has that.
  func retireRecoveryKey(ifSameAsSyncKey name: String) throws {
    guard let own = readableRecoveryKey, Files.exists(sync.path(for: name)) else { return }
    guard try own.id == sync.read(name).id else { return }
    try cloud.removeKey(named: Self.recoveryName)
  }

  /// Keeps a key for as long as a copy may be sealed with it.
  func keepForCloud(_ key: SyncKey) throws {
    guard try keys(in: cloud)[key.id] == nil else { return }
    try cloud.store(key, as: key.id)
  }

  /// For a purge. The recovery key stays, since its code is the one that the user keeps.
  func removeCloudKeys(except ids: Set<String>) throws {
    for name in try cloud.names() where name != Self.recoveryName {
      guard let key = try? cloud.read(name), !ids.contains(key.id) else { continue }
      try cloud.removeKey(named: name)
    }
  }

  /// Each key that might open a cloud copy, by its id.
  func all() throws -> [String: SyncKey] {
    try keys(in: cloud).merging(keys(in: sync)) { first, _ in first }
  }

  /// The answer to the `cloud.code` query.
  func cloudCode(in state: State) throws -> RecoveryCode {
    try state.refuseWithoutCloudFolder()
    do {
      let key = try sealingKey(in: state)
      return RecoveryCode(
        code: key.code, isJoinCode: state.link(.active) != nil,
        isNew: !state.hasShownCode(ofKey: key.id))
    } catch {
      throw Refusal(.storage, "\(error)")
    }
  }

  /// A damaged file must not hold up a restore. ``sealingKey(in:)`` reports it at the next copy.
  private var readableRecoveryKey: SyncKey? { try? cloud.read(Self.recoveryName) }

  /// A damaged file holds up no other. The copies that it would open are named as lacking a key.
  private func keys(in files: KeyFiles) throws -> [String: SyncKey] {
    let readable = try files.names().compactMap { name in try? files.read(name) }
    return Dictionary(readable.map { ($0.id, $0) }) { first, _ in first }
  }
}
