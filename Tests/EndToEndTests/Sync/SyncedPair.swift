import Core
import Harness
import Posix

/// Two daemons that sync, and whatever carries their files.
struct SyncedPair {
  enum Carrier: CaseIterable {
    case folder
    case apache
    case apacheWithDigest
    case rclone
    case syncthing
  }

  let laptop: Sandbox
  let desktop: Sandbox
  /// As the laptop names it.
  let target: String
  /// Where the laptop's files lie.
  let folder: String
  let code: String
  private(set) var server: WebDAVServer?
  private var syncthing: SyncthingPair?
  private var config: String = "[sync]\n"

  /// `prepare` fills the two stores before they set up and join.
  init(
    through carrier: Carrier = .folder, prepare: (Sandbox, Sandbox) throws -> Void = { _, _ in }
  ) throws {
    laptop = try Sandbox()
    desktop = try Sandbox()
    try prepare(laptop, desktop)

    switch carrier {
    case .apache: server = try WebDAVServer(.apache)
    case .apacheWithDigest: server = try WebDAVServer(.apacheWithDigest)
    case .rclone: server = try WebDAVServer(.rclone)
    case .syncthing: syncthing = try SyncthingPair(laptop, desktop, sharing: "Sync")
    case .folder: break
    }
    folder = server?.folder ?? laptop.root + "/Sync/vigil"
    target = server?.url ?? folder
    if server != nil {
      config += "user = me\npassword = \(WebDAVServer.password)\nevery = 1s\n"
      try laptop.configure(config)
      try desktop.configure(config)
    }

    code = try laptop.setUpSync(at: target)
    let desktopsTarget = syncthing == nil ? target : desktop.root + "/Sync/vigil"
    if syncthing != nil {
      try eventually(equals: try files, seconds: 90) {
        try Files.list(desktopsTarget).filter { $0.hasSuffix(".vigil") }
      }
    }
    try desktop.joinSync(at: desktopsTarget, code: code)
  }

  var files: [String] {
    get throws { try Files.list(folder).filter { $0.hasSuffix(".vigil") } }
  }

  /// Offline, rounds run only when they are asked for.
  func setOnline(_ isOnline: Bool) throws {
    for machine in [laptop, desktop] {
      try machine.configure(config + "auto = \(isOnline)\n")
    }
  }

  /// Has each hear from the other.
  func exchange() throws {
    for machine in [laptop, desktop, laptop] {
      try machine.ctl("sync", "now")
    }
  }
}
