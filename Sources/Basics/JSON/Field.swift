/// One member of a type's JSON form. Encoding, decoding and the schema all come from it.
package struct Field<Whole: Sendable>: Sendable {
  package let name: String
  package let isSparse: Bool
  package let schema: @Sendable () -> JSON
  package let read: @Sendable (Whole) -> JSON
  package let write: @Sendable (inout Whole, JSON) throws -> Void

  /// A sparse field is left out while it is `null`, `false`, zero or an empty list.
  package init<Value: Coded>(
    _ name: String, _ path: any WritableKeyPath<Whole, Value> & Sendable, sparse: Bool = false
  ) {
    self.name = name
    isSparse = sparse
    schema = { Value.schema }
    read = { $0[keyPath: path].json }
    write = { $0[keyPath: path] = try Value(json: $1) }
  }
}

/// A type whose JSON form is an object of fields. Decoding skips members that it does not know.
package protocol Fielded: Coded {
  static var fields: [Field<Self>] { get }
  /// What decoding starts from.
  static var blank: Self { get }
  /// Refuses a value that could not have come about.
  func validate() throws
}

extension Fielded {
  package func validate() throws {}

  package static var schema: JSON {
    [
      "type": "object", "properties": .object(JSONObject(fields.map { ($0.name, $0.schema()) })),
      "required": fields.filter { !$0.isSparse }.map(\.name).json,
    ]
  }

  package var json: JSON {
    let fields = Self.fields
    var members: [(key: String, value: JSON)] = []
    members.reserveCapacity(fields.count)
    for field in fields {
      let value = field.read(self)
      if !field.isSparse || !value.isEmpty { members.append((field.name, value)) }
    }
    return .object(JSONObject(distinct: members))
  }

  package init(json: JSON) throws {
    let members = try json.object ?! json.isNot("an object")
    self = Self.blank
    for field in Self.fields {
      if let value = members[field.name] {
        try Refusal.naming(field.name) { try field.write(&self, value) }
      }
    }
    try validate()
  }
}

extension JSON {
  fileprivate var isEmpty: Bool {
    switch self {
    case .null, .bool(false), .int(0): true
    case .array(let elements): elements.isEmpty
    default: false
    }
  }
}
