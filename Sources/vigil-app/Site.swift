import Client
import Core
import Host
import Posix

/// What is served: the page's files to anyone, and the daemon and the drafts to who has the secret.
final class Site: Sendable {
  /// The page loads only its own files, cannot be framed, and leaves nothing in the browser's cache.
  static let headers = [
    "Content-Security-Policy": """
    default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'
    """,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
  ]

  let gate = Gate()
  let usage = Usage()
  private let files: PageFiles
  private let drafts = Drafts()
  /// By this an open page tells its server from another program that has taken the port over.
  private let id = String.randomToken()

  init(files: PageFiles) {
    self.files = files
  }

  func route(_ request: RequestHead) throws -> WebServer.Handler {
    try gate.checkOrigin(of: request)
    let hasBody = request.header("Content-Length") != nil
    if request.method == "GET", !hasBody, let file = files[request.path] { return { _ in file } }
    let route = "\(request.method) \(request.path)"
    if route == "POST /api/secret" { return try redeemTicket(in: request) }

    try gate.checkSecret(of: request)
    usage.note()
    switch route {
    case "POST /api/request": return Self.relay
    case "GET /api/events": return { [self] _ in EventStream(server: id, usage: usage).response }
    case "GET /api/drafts": return { [drafts] _ in Response(json: try drafts.all().bytes) }
    case "POST /api/drafts": return saveDraft
    default: throw HTTPError(.notFound, "There is no such address.")
    }
  }

  private func redeemTicket(in request: RequestHead) throws -> WebServer.Handler {
    let ticket = request.header("Authorization")?.after("Ticket ") ?? ""
    let reply: JSON = ["secret": try gate.redeem(ticket: String(ticket), for: request).json]
    return { _ in Response(json: reply.bytes) }
  }

  private func saveDraft(_ body: [UInt8]) throws -> Response {
    let draft = try JSON(parsing: body[...])
    try drafts.save(draft["value"], named: String(json: draft["name"]))
    return Response(json: JSON.null.bytes)
  }

  /// Passes one request to the daemon, and its reply back. Writing it anew makes it one line.
  private static func relay(_ body: [UInt8]) throws -> Response {
    let line = try JSON(parsing: body[...]).line
    do {
      return Response(json: try Connection().exchange(line))
    } catch let error as Unreachable {
      throw HTTPError(.unavailable, error.description)
    }
  }
}
