import Harness
import Synchronization
import Testing

@testable import Core
@testable import Daemon

/// The rules for credentials that depend on time or on TLS.
final class LoginsTests: Sendable {
  private let folder: String
  private let keeper: Mutex<TemporaryFolder>
  private let seconds = Mutex(0)
  private let sent = Mutex<[HTTP.Authorization?]>([])
  private let status = Mutex(200)

  init() throws {
    let temporary = try TemporaryFolder()
    folder = temporary.path
    keeper = Mutex(temporary)
  }

  @Test func aRefusedLoginIsTriedOnceInEachPause() async throws {
    status.withLock { $0 = 401 }
    let logins = makeLogins()
    for minute in 0..<31 {
      seconds.withLock { $0 = minute * Length.minute }
      _ = try await logins.fetch(request(to: "https://dav.example/"))
    }
    #expect(sent.withLock(\.count) == 3)
  }

  @Test func aNewPasswordIsTriedAtOnce() async throws {
    status.withLock { $0 = 401 }
    let logins = makeLogins()
    for password in ["wrong", "wrong", "right"] {
      _ = try await logins.fetch(request(to: "https://dav.example/", password: password))
    }
    #expect(sent.withLock(\.count) == 2)
  }

  @Test(arguments: [
    ("https://dav.example/", HTTP.Authorization.Scheme.basic),
    ("http://127.0.0.1/", .whicheverIsAsked), ("http://dav.example/", .digest),
  ])
  func onlyAServerWithTLSNeedNotAskAgain(url: String, scheme: HTTP.Authorization.Scheme)
    async throws
  {
    let logins = makeLogins()
    for _ in 1...2 {
      _ = try await logins.fetch(request(to: url))
    }
    #expect(sent.withLock(\.last) == .password(user: "me", "pw", scheme))
  }

  @Test(arguments: [
    ("https://DAV.example:443/other/", true), ("https://dav.example:8443/", false),
    ("http://dav.example/", false), ("https://dav.example.org/", false),
  ])
  func aServerIsItsSchemeHostAndPort(url: String, isSame: Bool) async throws {
    let logins = makeLogins()
    _ = try await logins.fetch(request(to: "https://dav.example/vigil/"))
    _ = try await logins.fetch(request(to: url))
    #expect(sent.withLock { $0[1] != nil } == isSame)
  }

  private func request(to url: String, password: String = "pw") -> HTTP.Request {
    var request = HTTP.Request(.list, url)
    request.credential = Credential(section: .sync, secret: .password(user: "me", password))
    return request
  }

  /// Its server asks for Basic.
  private func makeLogins() -> Logins {
    Logins(
      servers: KnownServers(folder: folder), rules: { Services().logins },
      now: { World.epoch + self.seconds.withLock { $0 } },
      perform: { _, authorization in
        self.sent.withLock { $0.append(authorization) }
        let status = HTTP.Status(rawValue: self.status.withLock { $0 })
        return HTTP.Response(status: status, askedForBasic: true)
      })
  }
}
