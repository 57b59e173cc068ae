import Core

extension Client {
  /// When a change is to be made, and whether undo can take it back.
  public struct Conditions: Sendable {
    private let once: String?
    private let ifRev: Int?
    private let ifPath: String?
    private let undoable: Bool

    /// Makes conditions.
    ///
    /// - Parameters:
    ///   - once: A key that makes a retry return the first reply and change nothing.
    ///   - ifRev: The revision that the store must be at.
    ///   - ifPath: Narrows `ifRev` to the part at this pointer.
    ///   - undoable: If not, the person's next undo passes over this change.
    public init(
      once: String? = nil, ifRev: Int? = nil, ifPath: String? = nil, undoable: Bool = true
    ) {
      self.undoable = undoable
      self.once = once
      self.ifRev = ifRev
      self.ifPath = ifPath
    }

    func added(to request: JSON) -> JSON {
      request
        .with("once", once?.json)
        .with("ifRev", ifRev?.json)
        .with("ifPath", ifPath?.json)
        .with("undoable", undoable ? nil : false)
    }
  }
}
