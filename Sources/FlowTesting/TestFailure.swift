/// What a test store throws when a test did not account for something.
public struct TestFailure: Error, CustomStringConvertible {
  /// Where it happened, what happened, and the cure.
  public let description: String

  init(_ message: String, _ file: String, _ line: Int) {
    description = "\(file):\(line): \(message)"
  }
}
