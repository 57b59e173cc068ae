import Core
import Posix

/// What a server has accepted before.
struct KnownServer: Equatable, Sendable {
  /// A credential, by a digest that is too short to give it away.
  struct Accepted: Equatable, Sendable {
    let section: LoginSection
    let digest: Int
  }

  let origin: String
  var accepted: [Accepted] = []
  var usesDigest: Bool = false

  func hasAccepted(_ credential: Credential) -> Bool {
    accepted.contains { $0.section == credential.section && $0.digest == credential.digest }
  }

  mutating func accept(_ credential: Credential) {
    guard let section = credential.section, !hasAccepted(credential) else { return }
    accepted.append(Accepted(section: section, digest: credential.digest))
  }
}

/// A private file for each server that has accepted a credential.
///
/// They describe `config.ini` and not the store, so no restore, wipe or purge touches them.
struct KnownServers: Sendable {
  private static let suffix: String = ".json"

  let folder: String

  func all() throws -> [KnownServer] {
    let names = try Files.list(folder).filter { $0.hasSuffix(Self.suffix) }
    return try names.map { name in try read(folder + "/" + name) }
  }

  /// Notes that a server has accepted a credential.
  ///
  /// It reads the server's file afresh, since another request may have written it meanwhile.
  func accept(_ credential: Credential, at origin: String, byDigest: Bool = false) throws {
    let old = try all().first { $0.origin == origin } ?? KnownServer(origin: origin)
    var server = old
    server.accept(credential)
    if byDigest { server.usesDigest = true }
    if server != old { try store(server) }
  }

  func path(of origin: String) -> String {
    folder + "/" + origin.replacing("://", with: "-") + Self.suffix
  }

  private func store(_ server: KnownServer) throws {
    let accepted = server.accepted.map { credential -> JSON in
      ["section": credential.section.json, "digest": credential.digest.json]
    }
    let json: JSON = [
      "origin": server.origin.json, "accepted": .array(accepted),
      "usesDigest": server.usesDigest.json,
    ]
    try Files.makeFolder(folder)
    try Files.write(json.line, to: path(of: server.origin))
  }

  private func read(_ path: String) throws -> KnownServer {
    do {
      let json = try JSON(parsing: Files.read(path, limit: 1.mebibytes)[...])
      let accepted = try [JSON](json: json["accepted"]).map { credential in
        try KnownServer.Accepted(
          section: LoginSection(json: credential["section"]),
          digest: Int(json: credential["digest"]))
      }
      return try KnownServer(
        origin: String(json: json["origin"]), accepted: accepted,
        usesDigest: Bool(json: json["usesDigest"]))
    } catch {
      throw ServiceFailure.permanent(
        "No login is sent while \(path) cannot be read. Remove it. The fault: \(error)")
    }
  }
}
