import Client
import Core
import Host
import Posix
import Synchronization

/// Decides who gets in. Loopback is open to every user of the machine and to every web page.
///
/// A request needs the secret, which lasts as long as this process. A browser's command line shows
/// in the process list, so it is started with a ticket instead. That buys the secret once, and only
/// over a connection that this user has opened.
final class Gate: Sendable {
  private let secret = String.randomToken()
  /// When each one expires.
  private let tickets = Mutex<[String: Deadline]>([:])

  private static func host(port: Int) -> String { "127.0.0.1:\(port)" }

  /// The secret and the ticket are in the fragment, which a browser sends to nobody.
  func addresses(port: Int) -> AppAddresses {
    let ticket = String.randomToken()
    tickets.withLock { tickets in
      tickets = tickets.filter { _, expiry in !expiry.hasPassed }
      tickets[ticket] = Deadline(after: .seconds(Limit.appTicketSeconds))
    }
    let page = "http://\(Self.host(port: port))/"
    return AppAddresses(withSecret: "\(page)#key=\(secret)", withTicket: "\(page)#ticket=\(ticket)")
  }

  /// Refuses other pages: those that name themselves, and those whose name resolves to loopback.
  func checkOrigin(of request: RequestHead) throws {
    let host = Self.host(port: request.serverPort)
    let origin = "http://" + host
    // A browser names no origin when a page loads its own files.
    let claimedOrigin = request.header("Origin") ?? origin
    guard request.header("Host") == host, claimedOrigin == origin else {
      throw HTTPError(.forbidden, "Only the page at \(origin) is served.")
    }
  }

  func checkSecret(of request: RequestHead) throws {
    guard Self.isSame(request.header("Authorization") ?? "", as: "Bearer " + secret) else {
      throw HTTPError(.unauthorized, "The request lacks the secret.")
    }
  }

  /// Returns the secret. Another user's try leaves the ticket valid.
  func redeem(ticket: String, for request: RequestHead) throws -> String {
    let user = try Loopback.user(connectedFrom: request.clientPort, to: request.serverPort)
    guard user == CurrentProcess.userID else {
      throw HTTPError(.unauthorized, "Only the user who opened the app can redeem its ticket.")
    }
    let expiry = tickets.withLock { tickets in tickets.removeValue(forKey: ticket) }
    guard let expiry, !expiry.hasPassed else {
      throw HTTPError(.unauthorized, "The ticket has been used, or has expired.")
    }
    return secret
  }

  /// It takes as long wherever the first difference is, so timing gives nothing away.
  private static func isSame(_ given: String, as expected: String) -> Bool {
    guard given.utf8.count == expected.utf8.count else { return false }
    return zip(given.utf8, expected.utf8).map(^).reduce(0, |) == 0
  }
}

extension String {
  /// 192 bits from the system's secure generator, as hexadecimal digits.
  static func randomToken() -> String {
    (0..<24).map { _ in Int.random(in: 0...255).padded(2, radix: 16) }.joined()
  }
}
