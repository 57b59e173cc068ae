/// A type whose JSON form is an object of fields.
///
/// Decoding starts from `blank`, sets each field that the object has, and then validates. It skips
/// members that it does not know, so what a later release wrote can still be read.
package protocol Fielded: Coded {
  /// The members, in the order in which they are written. Their names must differ.
  static var fields: [Field<Self>] { get }
  /// What decoding starts from.
  static var blank: Self { get }
  /// Refuses a value that could not have come about.
  func validate() throws
}

extension Fielded {
  package func validate() throws {}

  package static var schema: JSON {
    let properties = JSONObject(fields.map { field in (field.name, field.schema()) })
    let required = fields.filter { !$0.isSparse }.map(\.name)
    return ["type": "object", "properties": .object(properties), "required": required.json]
  }

  package var json: JSON { json(of: Self.fields) }

  /// An object of some of its fields.
  func json(of fields: [Field<Self>]) -> JSON {
    var members: [(String, JSON)] = []
    members.reserveCapacity(fields.count)
    var whole = self
    for field in fields {
      guard let value = field.member(of: &whole) else { continue }
      members.append((field.name, value))
    }
    return .object(JSONObject(members))
  }

  package func hasSameJSON(as other: Self) -> Bool {
    var own = self
    var other = other
    return Self.fields.allSatisfy { field in field.isSame(&own, &other) }
  }

  package init(json: JSON) throws {
    self = try Self.decode(json).value
  }

  /// The value, and the members that are none of its fields, if there are any.
  package static func decode(_ json: JSON) throws -> (value: Self, unknown: JSONObject?) {
    guard let members = json.object else { throw json.isNot("an object") }
    var value = blank
    var knownCount = 0
    for field in fields {
      guard let member = members[field.name] else {
        if field.isRequired { throw Refusal.invalid("It has no \(field.name.quoted).") }
        continue
      }
      try Refusal.naming(field.name) { try field.write(&value, member) }
      knownCount += 1
    }
    try value.validate()

    guard knownCount < members.count else { return (value, nil) }
    let unknown = members.filter { member in !fields.contains { $0.name.isSame(as: member.key) } }
    return (value, JSONObject(unknown))
  }

  package func checkThatItDecodes() throws {
    var whole = self
    for field in Self.fields {
      try Refusal.naming(field.name) { try field.check(&whole) }
    }
    try validate()
  }
}

extension JSON {
  /// Whether a sparse field leaves this value out.
  package var isEmpty: Bool {
    switch self {
    case .null, .bool(false), .int(0): true
    case .array(let elements): elements.isEmpty
    default: false
    }
  }
}
