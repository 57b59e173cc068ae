/// A JSON value. Numbers compare by value, text by its bytes, and objects regardless of member order.
public enum JSON: Sendable, Equatable, CustomStringConvertible {
  case null
  case bool(Bool)
  case int(Int)
  case double(Double)
  case string(String)
  case array([JSON])
  case object(JSONObject)

  /// The member called `key`, or `null` if there is none.
  public subscript(key: String) -> JSON {
    if case .object(let members) = self { members[key] ?? .null } else { .null }
  }

  /// The value, if it is `true` or `false`.
  public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  /// The value, if it is text.
  public var string: String? { if case .string(let value) = self { value } else { nil } }
  /// The elements, if this is an array.
  public var array: [JSON]? { if case .array(let value) = self { value } else { nil } }
  /// The members, if this is an object.
  public var object: JSONObject? { if case .object(let value) = self { value } else { nil } }
  /// Whether this is `null`.
  public var isNull: Bool { if case .null = self { true } else { false } }

  /// The value, if it is a whole number.
  public var int: Int? {
    if case .int(let value) = self { value } else { double.flatMap { Int(exactly: $0) } }
  }

  /// The value, if it is a number.
  public var double: Double? {
    switch self {
    case .int(let value): Double(value)
    case .double(let value): value
    default: nil
    }
  }

  /// The value as JSON text on one line.
  public var description: String { String(decoding: bytes, as: UTF8.self) }

  /// Compares by value. Composed and decomposed accents differ, so that an edit between them is seen.
  public static func == (left: JSON, right: JSON) -> Bool {
    switch left {
    case .null: right.isNull
    case .bool(let value): value == right.bool
    case .int(let value): value == right.int
    case .double(let value): value == right.double
    case .string(let value): right.string?.isSame(as: value) ?? false
    case .array(let value): value == right.array
    case .object(let value): value == right.object
    }
  }

  /// The same object with `value` as its member `key`.
  package func with(_ key: String, _ value: JSON?) -> JSON {
    var members = object ?? JSONObject()
    members[key] = value
    return .object(members)
  }
}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByIntegerLiteral,
  ExpressibleByBooleanLiteral,
  ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  /// Makes text.
  public init(stringLiteral value: String) { self = .string(value) }
  /// Makes a number.
  public init(integerLiteral value: Int) { self = .int(value) }
  /// Makes `true` or `false`.
  public init(booleanLiteral value: Bool) { self = .bool(value) }
  /// Makes an array.
  public init(arrayLiteral elements: JSON...) { self = .array(elements) }
  /// Makes an object.
  public init(dictionaryLiteral members: (String, JSON)...) { self = .object(JSONObject(members)) }
}
