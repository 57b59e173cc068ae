import Core
import Posix

/// What comes before a request's body.
struct RequestHead {
  let method: String
  let path: String
  let serverPort: Int
  let clientPort: Int
  /// The value of a header, whose name may have any letter case.
  let header: (String) -> String?
}

struct Response {
  enum Status: UInt32 {
    case ok = 200
    case badRequest = 400
    case unauthorized = 401
    case forbidden = 403
    case notFound = 404
    case lengthRequired = 411
    case contentTooLarge = 413
    case internalError = 500
    case unavailable = 503
  }

  enum Body {
    case bytes([UInt8])
    /// Waits for the next bytes, and returns `nil` at the end. `client` is readable once it has gone.
    case stream(next: (_ client: Descriptor) -> [UInt8]?)
  }

  var status = Status.ok
  let type: String
  let body: Body
}

extension Response {
  init(json bytes: some Sequence<UInt8>, status: Status = .ok) {
    self.init(status: status, type: "application/json", body: .bytes(Array(bytes)))
  }
}

/// Why a request is not served. The page gets it in the shape of the daemon's refusals.
struct HTTPError: Error {
  let status: Response.Status
  let message: String

  init(_ status: Response.Status, _ message: String) {
    self.status = status
    self.message = message
  }

  var response: Response {
    let body: JSON = ["ok": false, "error": ["message": message.json]]
    return Response(json: body.bytes, status: status)
  }
}
