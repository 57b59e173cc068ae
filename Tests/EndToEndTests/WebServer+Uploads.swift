import Harness
import Synchronization

extension WebServer {
  /// Answers like a WebDAV server that keeps only the latest upload, and has this listing.
  func keepUploads(listing: String = "", asksForLogin: Bool = false) {
    let latest = Mutex("")
    answer { request in
      if asksForLogin, request.headers["authorization"] == nil {
        return .send(401, "", headers: [#"WWW-Authenticate: Basic realm="dav""#])
      }
      switch request.method {
      case "GET": return .send(200, latest.withLock { $0 })
      case "PROPFIND": return .send(207, listing)
      case "PUT": latest.withLock { $0 = request.body }
      default: break
      }
      return .send(201, "")
    }
  }
}
