import Core

extension Client {
  /// When a change is to be made.
  public struct Conditions: Sendable {
    private let once: String?
    private let ifRev: Int?
    private let ifPath: String?

    /// Makes conditions.
    ///
    /// - Parameters:
    ///   - once: A key that makes a retry return the first reply and change nothing.
    ///   - ifRev: The revision that the store must be at.
    ///   - ifPath: Narrows `ifRev` to the part at this pointer.
    public init(once: String? = nil, ifRev: Int? = nil, ifPath: String? = nil) {
      self.once = once
      self.ifRev = ifRev
      self.ifPath = ifPath
    }

    func added(to request: JSON) -> JSON {
      request
        .with("once", once?.json)
        .with("ifRev", ifRev?.json)
        .with("ifPath", ifPath?.json)
    }
  }
}
