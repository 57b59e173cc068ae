import Harness
import Synchronization

extension WebServer {
  /// Answers like a WebDAV server that keeps only the latest upload, and has this listing.
  func keepUploads(listing: String = "") {
    let latest = Mutex("")
    answer { request in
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
