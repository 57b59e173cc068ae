import Core
import Glibc
import Posix

/// A real ntfy server on loopback, inside a sandbox.
package final class Ntfy {
  private let sandbox: Sandbox
  private let address: String
  private var server: Child?
  private var startCount = 0

  package init(_ sandbox: Sandbox) throws {
    self.sandbox = sandbox
    address = "127.0.0.1:\(try WebServer.freePort())"
  }

  package var url: String { "http://" + address }

  /// Gives it logins from its next start on. `anonymousAccess` is `deny-all`, for instance.
  package func requireLogins(anonymousAccess: String) {
    sandbox.environment["NTFY_AUTH_FILE"] = sandbox.root + "/auth.db"
    sandbox.environment["NTFY_AUTH_DEFAULT_ACCESS"] = anonymousAccess
  }

  /// Starts it, and waits until it answers. Without a `--cache-file` it begins empty.
  package func start(_ options: [String] = []) throws {
    // Tests poll far more often than the usual rate allows.
    var usual = ["--listen-http", address, "--visitor-request-limit-burst", "1000000"]
    // With its cache in memory, ntfy can answer overlapping requests with "table is locked".
    if !options.contains("--cache-file") { usual += ["--cache-file", "cache-\(startCount).db"] }
    startCount += 1
    server = try sandbox.spawn(["ntfy", "serve"] + usual + options)
    try eventually(equals: true) {
      try sandbox.run(["curl", "-sf", url + "/v1/health"]).json["healthy"].bool
    }
  }

  package func stop() throws {
    try server?.stop(SIGKILL)
  }

  /// Adds a user who may do anything, and returns a token of that user's.
  ///
  /// Without a tier, ntfy would mix up a test's requests with the daemon's when they overlap.
  package func addUser() throws -> String {
    let ntfy = try sandbox.shell(
      """
      NTFY_PASSWORD=pw ntfy user add --role=admin me
      ntfy tier add --message-limit=10000 usual
      ntfy user change-tier me usual
      ntfy token add me
      """)
    // Versions of ntfy differ in which stream they print it on.
    let words = (ntfy.output + ntfy.errors).words
    guard let token = words.first(where: { $0.hasPrefix("tk_") }) else {
      throw HarnessError("ntfy made no token: \(ntfy.errors)")
    }
    return token
  }
}
