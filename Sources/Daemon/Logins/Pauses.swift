import Core
import Synchronization

/// The servers that are to be left alone for a while.
///
/// A request during a pause does not go out. It gets the response that began the pause, so whoever
/// made it reports the same failure, and needs no rule of its own.
final class Pauses: Sendable {
  /// A login that was tried at a server.
  struct Attempt: Hashable, Sendable {
    let origin: String
    var credential: Credential?
    /// A new setting can allow Basic, which makes the same password worth another try.
    var allowsBasic: Bool = true
  }

  private struct Pause {
    /// It has a start, so that a clock that steps back does not lengthen it.
    let span: Range<Int>
    let response: HTTP.Response

    init(seconds: Int, from now: Instant, after response: HTTP.Response) {
      span = now.seconds..<(now.seconds + seconds)
      self.response = response
    }
  }

  /// From `Retry-After`, by the server's origin.
  private let requested: Mutex<[String: Pause]> = Mutex([:])
  private let afterRefusal: Mutex<[Attempt: Pause]> = Mutex([:])

  /// The response to give in place of making a request, if a pause applies.
  func response(to attempt: Attempt, retriesRefusedLogin: Bool, at now: Instant) -> HTTP.Response? {
    var pauses = [requested.withLock { $0[attempt.origin] }]
    if !retriesRefusedLogin { pauses.append(afterRefusal.withLock { $0[attempt] }) }
    return pauses.compactMap(\.self).first { $0.span.contains(now.seconds) }?.response
  }

  func note(_ response: HTTP.Response, to attempt: Attempt, at now: Instant) {
    if let seconds = response.retryAfter, response.status.mayPass {
      // `now` is rounded down, so the pause would otherwise end up to a second early.
      let pause = Pause(seconds: seconds + 1, from: now, after: response)
      return requested.withLock { $0[attempt.origin] = pause }
    }
    // Nextcloud answers 429 once it has had too many wrong passwords.
    let isLockedOut = response.status == .tooManyRequests && attempt.hasPassword
    let isRefused = response.status == .unauthorized || isLockedOut
    let pause = isRefused ? Pause(seconds: Limit.loginPause, from: now, after: response) : nil
    afterRefusal.withLock { $0[attempt] = pause }
  }
}

extension Pauses.Attempt {
  fileprivate var hasPassword: Bool {
    if case .password = credential?.secret { return true }
    return false
  }
}
