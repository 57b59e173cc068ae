import Core
import Host
import Posix
import Storage

/// The real world, from which the effects' dependencies are made.
struct Outside: Sendable {
  let loop: EventLoop
  let clock: WallClock
  let notifier: Notifier
  let settings: Settings
  let inbox: Inbox
  let topicFiles: TopicFiles
  let keys: Keys
  let logins: Logins

  private var knownStores: KnownStores { KnownStores(folder: keys.cloud.folder) }

  func dependencies(forStore store: String) -> Dependencies {
    Dependencies(
      stamp: { .now() },
      sleepUntil: { deadline in try await clock.sleep(until: deadline) },
      sleep: { delay in try await loop.sleep(for: delay) },
      notify: { notice in try await notifier.show(notice) },
      fetch: logins.fetch,
      services: { await settings.current.services },
      devices: { try knownStores.adding([store]).map(Self.deviceName) },
      topicFiles: topicFiles,
      keys: keys,
      // Not the store's id, since a machine that restores a backup is still the same machine.
      machine: {
        Machine(id: try Self.deviceName(store: keys.sync.folder), name: CurrentProcess.hostName)
      },
      openStorage: storage,
      waitUntilReadable: { descriptor in try await loop.waitUntilReadable(descriptor) },
      tell: { action in await inbox.commit(own: action) },
      backgroundExecutor: ThreadExecutor.shared)
  }

  /// Takes note of what a store has done with servers, which 2.0.0 did not.
  @Loop func adoptPast(of state: State, store: String, backups: Backups) {
    let services = settings.current.services
    if let pairing = state.pairing(.active) {
      let token = Credential(token: services.phone.token, in: .phone)
      Log.failure(of: .phone) { try logins.adopt(token, for: pairing.server.url) }
    }
    if case .webDAV(let url) = (state.link(.active) ?? state.link(.left))?.target {
      Log.failure(of: .sync) {
        try logins.adopt(Credential(services.sync.login, in: .sync), for: url)
      }
    }
    if state.cloud.stored != nil, let url = services.cloud.url {
      Log.failure(of: .cloud) {
        try logins.adopt(Credential(services.cloud.login, in: .cloud), for: url)
      }
    }
    guard services.cloud.url != nil else { return }
    Log.failure(of: .cloud) {
      let earlier = knownStores.isEmpty ? try backups.storeIDs() : []
      try knownStores.adding([store] + earlier)
    }
  }

  private func storage(for link: SyncLink, login: WebLogin) throws -> any SyncStorage {
    switch link.target {
    case .folder(let path):
      FolderStorage(path: path, mountPoint: link.mountPoint)
    case .webDAV(let url):
      WebDAVStorage(
        folder: WebDAV(
          url: url, credential: try Credential(login, in: .sync), isAsked: link.isAsked,
          fetch: logins.fetch))
    }
  }

  /// Differs between machines even if the database was copied from one to the other.
  private static func deviceName(store: String) throws -> String {
    let path = "/etc/machine-id"
    let machine = Files.exists(path) ? try Files.read(path, limit: 4.kibibytes) : []
    let id = Identifier.derived(from: store + String(decoding: machine, as: UTF8.self))
    // The last group of the UUID, which has no dash. A copy's name is split at its dashes.
    let lastGroupLength = 12
    return String(id.suffix(lastGroupLength))
  }
}
