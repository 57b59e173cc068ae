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

  /// A credential as it goes out. Only ``Logins`` makes one.
  enum Authorization: Hashable, Sendable {
    enum Scheme: Sendable {
      /// It goes with the first request.
      case basic
      case digest
      /// The first request has no login, and the server says which of the two it wants.
      case whicheverIsAsked
    }

    case bearer(String)
    case password(user: String, String, Scheme)
  }

  /// When a credential is sent to a server that may have it.
  enum LoginTiming: Sendable {
    /// A token goes at once, and a password when the server asks for it.
    case usual
    /// A token goes at once only if this server has accepted it before.
    case ifAcceptedBefore
    /// The server has refused the request without it.
    case atOnce
  }

  struct Request: Sendable {
    let method: Method
    var url: String
    var headers: [String] = []
    var body: [UInt8]?
    var credential: Credential?
    var loginTiming: LoginTiming = .usual
    /// Whether a login that has just been refused is tried again, as it is when the user asks.
    var retriesRefusedLogin: Bool = false
    /// In bytes.
    var replyLimit: Int = Limit.webReply
    /// Room for the reply. A list that grows by doubling takes up to three times its size.
    var expectedSize = 0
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

    /// The host and port, which is all of an address that is safe to show.
    var host: String { WebAddress(url)?.hostAndPort ?? "The address in config.ini" }
  }

  struct Response: Sendable {
    let status: Status
    var body: [UInt8] = []
    var askedForBasic: Bool = false
    var askedForDigest: Bool = false
    /// When it was sent, by the server's clock.
    var date: Instant?
    /// The seconds for which the server wants no further request.
    var retryAfter: Int?
    /// Whether the request's credential was not sent, and would be with ``LoginTiming/atOnce``.
    var hasUnusedLogin: Bool = false
    /// Why the request's credential may not be sent, and the cure.
    var objection: String?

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
          description: "\(request.host) answered HTTP \(status.rawValue)\(explanation)",
          isPermanent: !status.mayPass)
      }
      if status == .ok, isWebPage, !request.acceptsWebPage {
        throw ServiceFailure.webPage(from: request)
      }
    }

    private var explanation: String {
      if let objection, !status.mayPass { return ". \(objection)" }
      let pause = retryAfter.map { " It asked for a pause of \(Length.text($0))." } ?? ""
      return ": \(status.meaning).\(pause)"
    }
  }

  /// Makes a request on a thread of its own. Cancelling the task ends it within a second.
  static func perform(_ request: Request, with authorization: Authorization?) async throws
    -> Response
  {
    let transfer = Transfer(request, with: authorization)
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
