import Core
import Harness
import Testing

/// WebDAV servers write the same listing in many ways, and Vigil finds its copies in all of them.
struct CloudListingTests {
  /// A way to write the listing of the folder `/dav`.
  enum Dialect: CaseIterable {
    case upperCasePrefix
    case lowerCasePrefix
    case generatedPrefix
    case defaultNamespace
    case prefixDeclaredOnTheHref
    case percentEscapes
    case fullURLs
    case indented

    func listing(of names: [String], origin: String) -> String {
      // A listing has the folder itself in it, and whatever else the user keeps there.
      let responses = (["", "R&amp;D.txt"] + names).map { name in
        let status = element("status", "HTTP/1.1 200 OK")
        return element("response", href(of: name, origin: origin) + status)
      }
      let declaration = prefix.isEmpty ? "xmlns" : "xmlns:" + prefix.dropLast()
      return """
        <?xml version="1.0" encoding="utf-8"?>
        <\(prefix)multistatus \(declaration)="DAV:">\(responses.joined())</\(prefix)multistatus>
        """
    }

    private var prefix: String {
      switch self {
      case .lowerCasePrefix: "d:"
      case .generatedPrefix: "ns0:"
      case .defaultNamespace: ""
      default: "D:"
      }
    }

    private func href(of name: String, origin: String) -> String {
      switch self {
      case .prefixDeclaredOnTheHref:
        return #"<lp1:href xmlns:lp1="DAV:">/dav/\#(name)</lp1:href>"#
      case .percentEscapes:
        let escaped = name.replacing("-", with: "%2D").replacing(".", with: "%2e")
        return element("href", "/dav/\(escaped)")
      case .fullURLs:
        return element("href", "\(origin)/dav/\(name)")
      case .indented:
        return element("href", "\n    /dav/\(name)\n  ")
      default:
        return element("href", "/dav/\(name)")
      }
    }

    private func element(_ name: String, _ content: String) -> String {
      "<\(prefix)\(name)>\(content)</\(prefix)\(name)>"
    }
  }

  private static let copyName = "vigil-laptop.0-7-20260101T000000Z.json"

  let server: WebServer
  let sandbox: Sandbox

  init() throws {
    server = try WebServer { _ in .send(201, "") }
    server.keepUploads()
    sandbox = try Sandbox(config: "[cloud]\nurl = \(server.url)/dav/\nencrypt = no")
    try sandbox.send(["action": "todo.add", "text": "salt"])
  }

  @Test(arguments: Dialect.allCases)
  func aRestoreFindsTheCopy(dialect: Dialect) throws {
    let output = try restore(listing: dialect.listing(of: [Self.copyName], origin: server.url))

    #expect(output == "Restored 1 record.\n")
    #expect(targets(of: "GET") == ["/dav/" + Self.copyName])
  }

  /// A server behind a proxy lists its inner address. The login must not follow it there.
  @Test func aCopyIsFetchedFromTheConfiguredServerWhateverTheListingSays() throws {
    let inner = try WebServer { _ in .send(404, "") }

    _ = try restore(listing: Dialect.fullURLs.listing(of: [Self.copyName], origin: inner.url))

    #expect(targets(of: "GET") == ["/dav/" + Self.copyName])
    #expect(inner.requests.isEmpty)
  }

  @Test(arguments: Dialect.allCases)
  func aStoreFindsTheCopyToRemove(dialect: Dialect) throws {
    // A name is vigil-DEVICE-REV-TIME.json, and a first upload tells this machine's DEVICE.
    try sandbox.ctl("cloud", "store")
    let firstUpload = try #require(targets(of: "PUT").first)
    let device = firstUpload.split(separator: "-")[1]
    let own = (9...12).map { rev in "vigil-\(device)-\(rev)-20260101T000000Z.json" }
    let listing = dialect.listing(of: own + [Self.copyName], origin: server.url)
    server.keepUploads(listing: listing)

    try sandbox.ctl("cloud", "store")

    #expect(targets(of: "DELETE") == ["/dav/" + own[1]])
  }

  /// Loses the to-do, and restores from a folder that has this listing and a copy with the to-do.
  private func restore(listing: String) throws -> String {
    let copy = try sandbox.ctl("export").output
    try sandbox.send(["action": "todo.remove", "id": 1])
    server.answer { request in
      request.method == "PROPFIND" ? .send(207, listing) : .send(200, copy)
    }
    return try sandbox.ctl("cloud", "restore", "--deleted").output
  }

  private func targets(of method: String) -> [String] {
    server.requests.filter { $0.method == method }.map(\.target)
  }
}
