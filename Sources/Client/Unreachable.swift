/// The daemon could not be reached, or went away before it answered.
public struct Unreachable: Error, CustomStringConvertible {
  /// What happened, and what to do next.
  public let description: String

  package init(_ description: String) {
    self.description = description
  }
}
