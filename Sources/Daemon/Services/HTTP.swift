import Core
import Posix

/// Requests to web services.
enum HTTP {
  typealias Fetch = @Sendable (Request) async throws -> Response

  enum Method: String, Sendable {
    case get = "GET"
    case post = "POST"
    case put = "PUT"
    case delete = "DELETE"
    // WebDAV's own.
    case move = "MOVE"
    case list = "PROPFIND"
    case makeFolder = "MKCOL"
  }

  struct Login: Sendable {
    let user: String
    let password: String
  }

  struct Request: Sendable {
    let method: Method
    var url: String
    var headers: [String] = []
    var body: [UInt8]?
    var bearer: String?
    var login: Login?
    /// Whether `login`, or the one in the URL, goes by Digest. Otherwise it is sent by Basic.
    var usesDigest: Bool = false
    /// In bytes.
    var replyLimit: Int = Limit.webReply
    /// Is given the reply piece by piece, on another thread. The reply may then be of any size, and
    /// the response has only as much of its beginning as `replyLimit` allows.
    var stream: (@Sendable ([UInt8]) -> Void)?
    /// For the whole transfer.
    var timeoutSeconds: Int = Limit.webRequestSeconds
    /// For a webhook, whose reply can be anything.
    var acceptsWebPage: Bool = false

    init(_ method: Method, _ url: String) {
      self.method = method
      self.url = url
    }

    var hasLogin: Bool { login != nil || WebAddress(url)?.hasCredentials == true }

    /// The host and port, which is all of an address that is safe to show.
    var host: String { WebAddress(url)?.hostAndPort ?? "The address in config.ini" }
  }

  struct Response: Sendable {
    let status: Status
    var body: [UInt8] = []
    /// Whether the server wants a login by Digest, and takes none by Basic.
    var asksForDigest: Bool = false
    /// When it was sent, by the server's clock.
    var date: Instant?

    var isWebPage: Bool {
      let enoughToTell = 100
      let start = String(decoding: body.prefix(enoughToTell), as: UTF8.self).trimmed.lowercased()
      return start.hasPrefix("<html") || start.hasPrefix("<!doctype html")
    }

    /// Throws unless the request succeeded.
    ///
    /// The server's own words are left out, as they can echo a credential.
    func check(for request: Request) throws {
      guard status.isSuccess else {
        throw ServiceFailure(
          description: "\(request.host) answered HTTP \(status.rawValue): \(status.meaning).",
          isPermanent: !status.mayPass)
      }
      if status == .ok, isWebPage, !request.acceptsWebPage {
        throw ServiceFailure.webPage(from: request)
      }
    }
  }

  /// Makes a request on a thread of its own. Cancelling the task ends it within a second.
  ///
  /// A login goes by Basic at once, since not every server asks for one. If the server turns out to
  /// want Digest, the request is made again.
  static func fetch(_ request: Request) async throws -> Response {
    let response = try await perform(request)
    guard response.asksForDigest, request.hasLogin, !request.usesDigest else { return response }
    var second = request
    second.usesDigest = true
    return try await perform(second)
  }

  private static func perform(_ request: Request) async throws -> Response {
    let transfer = Transfer(request)
    return try await withTaskCancellationHandler {
      try await Thread.run { try transfer.perform() }
    } onCancel: {
      transfer.cancel()
    }
  }
}

extension String {
  var withoutTrailingSlash: String {
    var text = self
    while text.hasSuffix("/") { text.removeLast() }
    return text
  }
}
