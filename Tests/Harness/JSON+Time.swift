import Core
import Host

extension JSON {
  /// A time in the past, as an argument of an action.
  package static func secondsAgo(_ seconds: Int) -> JSON {
    secondsFromNow(-seconds)
  }

  /// A time in the future, as an argument of an action.
  package static func secondsFromNow(_ seconds: Int) -> JSON {
    Instant(seconds: Instant.now.seconds + seconds).json
  }
}
