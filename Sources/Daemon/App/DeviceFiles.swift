import Core
import Formats
import Posix

/// Two private files for each phone with the app: its secret, and the tables that it was last sent.
///
/// They stay out of the database, and with that out of every backup. So a restore cannot let a lost
/// phone in again, nor have an action applied twice.
struct DeviceFiles: Sendable {
  /// What the first file holds.
  struct Contents {
    let key: RelayKey
    var device: KeptDevice
    var lastHead: PostedHead?
  }

  struct PostedHead: Fielded {
    static let blank = PostedHead(sequence: 0, at: Instant(seconds: 0), digest: "")
    static let fields: [Field<PostedHead>] = [
      Field("sequence", \.sequence), Field("at", \.at), Field("digest", \.digest),
    ]

    /// A page ignores any head with a lower one.
    var sequence: Int
    var at: Instant
    var digest: String

    func validate() throws {
      try sequence.checkAsCounter()
    }
  }

  private static let keySuffix = ".device"
  private static let tablesSuffix = ".tables"
  private static let tablesLimit = 16.mebibytes

  let folder: String

  // MARK: Secrets

  func contents(of pairing: Pairing) throws -> Contents {
    try read(path(pairing.key, Self.keySuffix))
  }

  func store(_ contents: Contents, for pairing: Pairing) throws {
    let secrets: JSON = ["secret": contents.key.text.json, "lastHead": contents.lastHead.json]
    try write(contents.device.json.merging(secrets), to: path(pairing.key, Self.keySuffix))
  }

  /// What a store that has just been opened is to be told.
  func found() throws -> FoundDevices {
    let names = try Files.list(folder).filter { name in name.hasSuffix(Self.keySuffix) }
    let keys = names.map { name in String(name.dropLast(Self.keySuffix.count)) }
    var devices: [String: KeptDevice] = [:]
    for key in keys {
      Log.failure(of: .phone) { devices[key] = try read(path(key, Self.keySuffix)).device }
    }
    return FoundDevices(devices, keys: Set(keys))
  }

  func removeAll(of pairing: Pairing) throws {
    try Files.remove(path(pairing.key, Self.tablesSuffix))
    try Files.remove(path(pairing.key, Self.keySuffix))
  }

  /// The answer to the `app.link` query.
  func link(of name: String?, in state: State) throws -> AppLink {
    let (pairing, device) = try state.pairedDevice(named: name)
    do {
      let key = try contents(of: pairing).key
      let link = "\(device.page.url)#relay=\(pairing.server.url)&secret=\(key.text)"
      return AppLink(name: device.name, link: link, alerts: key.topics.link(on: pairing.server))
    } catch let problem as PhoneProblem {
      throw Refusal(.storage, problem.message)
        .suggesting(.action("app.unpair", "makes room to pair anew", ["name": device.name.json]))
    }
  }

  private func read(_ path: String) throws -> Contents {
    do {
      let json = try JSON(parsing: Files.read(path, limit: 64.kibibytes)[...])
      return try Contents(
        key: RelayKey(text: String(json: json["secret"])), device: KeptDevice(json: json),
        lastHead: PostedHead?(json: json["lastHead"]))
    } catch let problem as PhoneProblem {
      throw problem
    } catch {
      // The parser's words could quote the file.
      let reason = error is SystemError ? "\(error)" : "\(path) is damaged."
      throw PhoneProblem(.topicsLost, "The phone's secret cannot be read: \(reason)")
    }
  }

  // MARK: Tables

  /// By their names. There are none if the file is lost or from before a purge, and all are then
  /// posted anew.
  func postedTables(of pairing: Pairing) -> JSON {
    let path = path(pairing.key, Self.tablesSuffix)
    let json = try? JSON(parsing: Files.read(path, limit: Self.tablesLimit)[...])
    guard let json, json["purges"].int == pairing.device?.purges else { return [:] }
    return json["tables"]
  }

  /// They may have rows that a purge is to erase.
  func removeOutdatedTables(of pairing: Pairing) throws {
    guard postedTables(of: pairing) == [:] else { return }
    try Files.remove(path(pairing.key, Self.tablesSuffix))
  }

  func store(postedTables tables: JSON, for pairing: Pairing) throws {
    let purges = pairing.device?.purges
    try write(["purges": purges.json, "tables": tables], to: path(pairing.key, Self.tablesSuffix))
  }

  private func write(_ json: JSON, to path: String) throws {
    do {
      try Files.makeFolder(folder)
      try Files.write(json.line, to: path)
    } catch {
      throw PhoneProblem(.unreachable, "The phone's files cannot be written: \(error)")
    }
  }

  private func path(_ key: String, _ suffix: String) -> String {
    folder + "/" + key + suffix
  }
}
