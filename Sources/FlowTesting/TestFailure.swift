/// What a test store throws when a test did not account for something.
public struct TestFailure: Error, CustomStringConvertible {
  /// The line of a test that called the test store.
  struct Location {
    let file: String
    let line: Int
  }

  /// Where it happened, what happened, and the cure.
  public let description: String

  init(_ message: String, at location: Location) {
    description = "\(location.file):\(location.line): \(message)"
  }
}
