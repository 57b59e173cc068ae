import Core

/// What an update does to a field that may be empty, where `nil` could mean "keep" or "clear".
public enum FieldChange<Value: Sendable>: Sendable {
  /// Leaves the field as it is.
  case keep
  /// Gives the field a value.
  case set(Value)
  /// Empties the field.
  case clear

  /// The argument to send. The daemon keeps what is left out, and clears what is `null`.
  func argument(_ encode: (Value) -> JSON) -> JSON? {
    switch self {
    case .keep: nil
    case .set(let value): encode(value)
    case .clear: JSON.null
    }
  }
}

extension FieldChange: Equatable where Value: Equatable {}
