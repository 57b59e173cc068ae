/// A JSON value.
///
/// Numbers compare by value, text by its bytes, and objects regardless of member order. Looking up
/// a member never fails, so lookups can be chained: `reply["error"]["code"].string`.
public enum JSON: Sendable {
  case null
  case bool(Bool)
  case int(Int)
  case double(Double)
  case string(String)
  case array([JSON])
  case object(JSONObject)

  /// The member called `key`, or `null` if there is none.
  public subscript(key: String) -> JSON {
    guard case .object(let members) = self else { return .null }
    return members[key] ?? .null
  }

  /// Whether this is `null`.
  public var isNull: Bool {
    guard case .null = self else { return false }
    return true
  }

  /// The value, if it is `true` or `false`.
  public var bool: Bool? {
    guard case .bool(let value) = self else { return nil }
    return value
  }

  /// The value, if it is a whole number.
  public var int: Int? {
    switch self {
    case .int(let value): value
    case .double(let value): Int(exactly: value)
    default: nil
    }
  }

  /// The value, if it is a number.
  public var double: Double? {
    switch self {
    case .int(let value): Double(value)
    case .double(let value): value
    default: nil
    }
  }

  /// The value, if it is text.
  public var string: String? {
    guard case .string(let value) = self else { return nil }
    return value
  }

  /// The elements, if this is an array.
  public var array: [JSON]? {
    guard case .array(let elements) = self else { return nil }
    return elements
  }

  /// The members, if this is an object.
  public var object: JSONObject? {
    guard case .object(let members) = self else { return nil }
    return members
  }

  /// The same object with `value` as its member `key`, or without that member for `nil`.
  package func with(_ key: String, _ value: JSON?) -> JSON {
    var members = object ?? JSONObject()
    members[key] = value
    return .object(members)
  }

  /// This object, with the members of another in place of its own or after them.
  package func merging(_ other: JSON) -> JSON {
    var merged = self
    for (key, value) in other.object ?? JSONObject() {
      merged = merged.with(key, value)
    }
    return merged
  }
}

extension JSON: Equatable {
  /// Compares by value. Composed and decomposed accents differ, so an edit between them is seen.
  public static func == (left: JSON, right: JSON) -> Bool {
    switch (left, right) {
    case (.null, .null): true
    case (.bool(let left), .bool(let right)): left == right
    case (.int(let left), .int(let right)): left == right
    case (.double(let left), .double(let right)): left == right
    case (.int(let whole), .double(let real)), (.double(let real), .int(let whole)):
      // Converting the other way would round: above 2^53, several integers share one double.
      Int(exactly: real) == whole
    case (.string(let left), .string(let right)): left.isSame(as: right)
    case (.array(let left), .array(let right)): left == right
    case (.object(let left), .object(let right)): left == right
    default: false
    }
  }
}

extension JSON: CustomStringConvertible {
  /// The value as JSON text on one line.
  public var description: String { String(decoding: bytes, as: UTF8.self) }
}
