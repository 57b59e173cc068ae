/// What an action does to a field that may be empty.
package enum Update<Value: Sendable>: Sendable {
  /// The argument was not given.
  case keep
  /// The argument was `null`.
  case clear
  case set(Value)

  /// Sets the field to `value` if there is one, and otherwise keeps it.
  package init(ifGiven value: Value?) {
    self = value.map { .set($0) } ?? .keep
  }

  package var isGiven: Bool {
    if case .keep = self { return false }
    return true
  }

  /// The new value. It is `nil` both for `keep` and for `clear`.
  package var value: Value? { applied(to: nil) }

  package func applied(to old: Value?) -> Value? {
    switch self {
    case .keep: old
    case .clear: nil
    case .set(let new): new
    }
  }
}
