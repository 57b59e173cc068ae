import Core

extension Client {
  /// What the daemon answered, and the revision that the store was then at.
  public struct Reply<Value: Sendable>: Sendable {
    /// The store's revision.
    public let rev: Int
    /// The result of an action, or the value that was asked for.
    public let value: Value

    /// Makes a reply, as a stand-in for the daemon would.
    public init(rev: Int, value: Value) {
      self.rev = rev
      self.value = value
    }

    init(_ reply: JSON, read: (JSON) throws -> Value) throws {
      rev = try Int(json: reply["rev"])
      value = try read(reply)
    }
  }
}
