import Harness

/// The path of an example program. `swift test` builds them, since these tests depend on them.
func example(_ name: String) -> String {
  Project.root + "/.build/debug/" + name
}

extension Sandbox {
  /// A sandbox with a running daemon, for which `server` stands in as the weather's provider.
  static func withDaemon(weather server: WebServer) throws -> Sandbox {
    try Sandbox(config: "[weather]\nurl = \(server.url)\ngeocoding_url = \(server.url)\n")
  }
}
