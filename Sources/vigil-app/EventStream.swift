import Client
import Core
import Host
import Posix

/// Tells a page when to ask again, as server-sent events. None of the store is in them.
final class EventStream {
  private let server: String
  private let usage: Usage
  private let feed = Feed("", wantsContent: false)
  private var isDaemonAway = false

  init(server: String, usage: Usage) {
    self.server = server
    self.usage = usage
    usage.pageDidOpen()
  }

  deinit {
    usage.pageDidClose()
  }

  var response: Response {
    // After an error the stream ends, and the page asks for a new one.
    Response(type: "text/event-stream", body: .stream { [self] client in try? next(for: client) })
  }

  private func next(for client: Descriptor) throws -> [UInt8]? {
    while true {
      switch try feed.next(or: [.reading(client)]) {
      case .snapshot, .resumed, .change:
        isDaemonAway = false
        return try event()
      case .offline where !isDaemonAway:
        isDaemonAway = true
        return try event()
      case .offline, .timedOut:
        continue
      case .woken:
        return nil
      }
    }
  }

  /// It has this machine's zone, since a browser that resists fingerprinting claims to be in UTC.
  private func event() throws -> [UInt8] {
    SystemZone.reload()
    let data: JSON = [
      "server": server.json, "isDaemonAway": isDaemonAway.json, "zone": try Zone.systemName.json,
    ]
    return Array("data: \(data)\n\n".utf8)
  }
}
