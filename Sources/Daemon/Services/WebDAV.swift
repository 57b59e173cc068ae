import Core
import Host
import Posix

/// One folder on a WebDAV server.
struct WebDAV {
  private let base: String
  private let login: (user: String, password: String)?
  private let fetch: @Sendable (HTTP.Request) async throws -> HTTP.Response

  init(
    _ services: Services, fetch: @escaping @Sendable (HTTP.Request) async throws -> HTTP.Response
  ) throws {
    base = try
      (services.cloudURL
      ?! ServiceFailure("There is no url under [cloud] in config.ini.", isPermanent: true))
      .withoutTrailingSlash
    let fromFile = try services.cloudPasswordFile.map { path in
      let path =
        path.after("~/").map { Places.home + "/" + $0 }
        ?? (path.hasPrefix("/") ? path : Places.configuration + "/" + path)
      return try String(file: Files.read(path, limit: 1 << 16)).lines[0]
    }
    login = services.cloudUser.map { ($0, fromFile ?? services.cloudPassword ?? "") }
    self.fetch = fetch
  }

  /// The file gets its name only once it is whole.
  func upload(_ bytes: [UInt8], as name: String) async throws {
    var put = request("PUT", name + ".part")
    (put.body, put.headers, put.seconds) = (bytes, ["Content-Type: application/json"], 600)
    var response = try await fetch(put)
    // Servers disagree on how to say that the folder is missing.
    if [403, 404, 409, 500].contains(response.status) {
      try await makeFolder(base, depth: 4)
      response = try await fetch(put)
    }
    try response.checked(put)
    var move = request("MOVE", name + ".part")
    move.headers = [
      "Destination: \(base.prefix { $0 != "/" })//\(move.host)/\(move.url.split(separator: "/").dropFirst(2).dropLast().map { $0 + "/" }.joined())\(name)",
      "Overwrite: T",
    ]
    response = try await fetch(move)
    guard [405, 501, 502].contains(response.status) else { return _ = try response.checked(move) }
    // Without MOVE, a cut upload leaves a broken file under a new name, which a restore passes over.
    put.url = request("PUT", name).url
    try await fetch(put).checked(put)
  }

  func download(_ name: String) async throws -> [UInt8] {
    var get = request("GET", name)
    (get.replyLimit, get.seconds) = (Limit.importedFile, 600)
    return try await fetch(get).checked(get).body
  }

  func delete(_ name: String) async throws {
    let delete = request("DELETE", name)
    try await fetch(delete).checked(delete)
  }

  /// The last part of each `href` in the listing. Vigil's own names need no XML unescaping, and no others matter.
  func list() async throws -> [String] {
    var find = request("PROPFIND", "")
    (find.headers, find.replyLimit) = (["Depth: 1"], 16 << 20)
    let response = try await fetch(find)
    if response.status == 404 { return [] }
    return try response.checked(find).body.split(separator: .ascii("<")).compactMap { element in
      guard let (tag, text) = String(decoding: element, as: UTF8.self).halves(at: ">"),
        tag.words.first?.lowercased().hasSuffix("href") == true
      else { return nil }
      return text.trimmed.split(separator: "/").last.map { String($0).percentDecoded }
    }
  }

  /// Whether it worked shows in the upload that follows.
  private func makeFolder(_ url: String, depth: Int) async throws {
    let make = HTTP.Request(method: "MKCOL", url: url + "/", login: login)
    guard try await fetch(make).status == 409, depth > 0, url.split(separator: "/").count > 3 else {
      return
    }
    try await makeFolder(Files.folder(of: url), depth: depth - 1)
    _ = try await fetch(make)
  }

  private func request(_ method: String, _ name: String) -> HTTP.Request {
    HTTP.Request(method: method, url: base + "/" + name.percentEncoded(), login: login)
  }
}
