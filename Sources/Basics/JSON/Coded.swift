/// A value with one JSON form, and a schema that describes that form.
package protocol Coded: Sendable {
  static var schema: JSON { get }
  var json: JSON { get }
  init(json: JSON) throws
}

extension JSON: Coded {
  package static var schema: JSON { [:] }
  package var json: JSON { self }
  package init(json: JSON) { self = json }

  /// A refusal that says what should have been here.
  package func isNot(_ expected: String) -> Refusal {
    .invalid("Expected \(expected), but got \(description.shortened(to: 60)).")
  }
}

extension String: Coded {
  package static var schema: JSON { ["type": "string"] }
  package var json: JSON { .string(self) }
  package init(json: JSON) throws {
    self = try json.string ?! json.isNot("text")
    try checkSize()
  }
}

extension Bool: Coded {
  package static var schema: JSON { ["type": "boolean"] }
  package var json: JSON { .bool(self) }
  package init(json: JSON) throws { self = try json.bool ?! json.isNot("true or false") }
}

extension Int: Coded {
  package static var schema: JSON { ["type": "integer"] }
  package var json: JSON { .int(self) }
  /// Takes only what JSON carries exactly, which also keeps sums far from overflow.
  package init(json: JSON) throws {
    self = try json.int.flatMap { $0.magnitude < 1 << 53 ? $0 : nil }
      ?! json.isNot("a whole number")
  }
}

extension Double: Coded {
  package static var schema: JSON { ["type": "number"] }
  package var json: JSON { .double(self) }
  package init(json: JSON) throws { self = try json.double ?! json.isNot("a number") }
}

extension Optional: Coded where Wrapped: Coded {
  package static var schema: JSON { Wrapped.schema.orNull }
  package var json: JSON { self?.json ?? .null }
  package init(json: JSON) throws { self = json.isNull ? nil : try Wrapped(json: json) }
}

extension Array: Coded where Element: Coded {
  package static var schema: JSON { ["type": "array", "items": Element.schema] }
  package var json: JSON { .array(map(\.json)) }
  package init(json: JSON) throws {
    self = try (json.array ?! json.isNot("a list")).map(Element.init(json:))
  }
}

extension Coded where Self: RawRepresentable<String> & CaseIterable {
  package static var schema: JSON { ["type": "string", "enum": allCases.map(\.rawValue).json] }
  package var json: JSON { .string(rawValue) }
  package init(json: JSON) throws {
    self = try json.string.flatMap(Self.init(rawValue:))
      ?! json.isNot(Self.allCases.map(\.rawValue).listed("or"))
  }
}

extension JSON {
  /// This schema, also allowing `null`.
  package var orNull: JSON {
    guard self["enum"].isNull, !self["type"].isNull else {
      return ["anyOf": [self, ["type": "null"]]]
    }
    return with("type", .array((self["type"].array ?? [self["type"]]) + ["null"]))
  }
}
