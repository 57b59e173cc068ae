/// A value with one JSON form, and a schema that describes that form.
///
/// Decoding what `json` gives returns the same value. Decoding anything unusable throws a
/// ``Refusal`` that says what was expected.
package protocol Coded: Sendable {
  /// The JSON Schema of the form.
  static var schema: JSON { get }
  var json: JSON { get }
  init(json: JSON) throws
  /// Refuses a value whose JSON could not be decoded again.
  func checkThatItDecodes() throws
  /// Appends the text of `json`.
  func write(to output: inout [UInt8])
  /// Tells composed and decomposed accents apart, as `==` on text does not.
  func hasSameJSON(as other: Self) -> Bool
}

extension Coded {
  /// The text of `json`, as UTF-8 on one line.
  package var bytes: [UInt8] {
    .writing(write(to:))
  }

  package func write(to output: inout [UInt8]) {
    json.write(to: &output)
  }

  package func hasSameJSON(as other: Self) -> Bool {
    json == other.json
  }

  /// This is right for any type. The common ones know without encoding, which saves a tenth of the
  /// time of a pipelined action.
  package func checkThatItDecodes() throws {
    _ = try Self(json: json)
  }
}

extension JSON {
  /// A refusal that says what should have been here.
  package func isNot(_ expected: String) -> Refusal {
    .invalid("Expected \(expected), but got \(description.shortened(to: String.excerptLength)).")
  }

  /// This schema, also allowing `null`.
  package var orNull: JSON {
    let type = self["type"]
    // A list of choices would still forbid `null`, whatever the type says.
    guard !type.isNull, self["enum"].isNull else {
      return ["anyOf": [self, ["type": "null"]]]
    }
    let types = type.array ?? [type]
    return with("type", .array(types + ["null"]))
  }
}

extension JSON: Coded {
  package static var schema: JSON { [:] }
  package var json: JSON { self }

  package init(json: JSON) {
    self = json
  }

  package func hasSameJSON(as other: JSON) -> Bool { self == other }
  package func checkThatItDecodes() {}
}

extension String: Coded {
  package static var schema: JSON { ["type": "string"] }
  package var json: JSON { .string(self) }

  package init(json: JSON) throws {
    guard let text = json.string else { throw json.isNot("text") }
    try text.checkSize()
    self = text
  }

  package func checkThatItDecodes() throws {
    try checkSize()
  }

  package func hasSameJSON(as other: String) -> Bool {
    isSame(as: other)
  }
}

extension Bool: Coded {
  package static var schema: JSON { ["type": "boolean"] }
  package var json: JSON { .bool(self) }

  package init(json: JSON) throws {
    guard let value = json.bool else { throw json.isNot("true or false") }
    self = value
  }

  package func hasSameJSON(as other: Bool) -> Bool { self == other }
  package func checkThatItDecodes() {}
}

extension Int: Coded {
  /// Many JSON readers keep numbers as doubles, which are exact only below this.
  private static let exactLimit: UInt = 1 << 53

  package static var schema: JSON { ["type": "integer"] }
  package var json: JSON { .int(self) }

  /// Takes only what JSON carries exactly, which also keeps sums far from overflow.
  package init(json: JSON) throws {
    guard let value = json.int, value.magnitude < Self.exactLimit else {
      throw json.isNot("a whole number")
    }
    self = value
  }

  package func hasSameJSON(as other: Int) -> Bool { self == other }

  package func checkThatItDecodes() throws {
    guard magnitude < Self.exactLimit else { throw json.isNot("a whole number") }
  }
}

extension Double: Coded {
  package static var schema: JSON { ["type": "number"] }
  package var json: JSON { .double(self) }

  package init(json: JSON) throws {
    guard let value = json.double else { throw json.isNot("a number") }
    self = value
  }

  /// JSON text has no infinity and no NaN.
  package func checkThatItDecodes() throws {
    guard isFinite else { throw Refusal.invalid("The number is out of range.") }
  }
}

extension Optional: Coded where Wrapped: Coded {
  package static var schema: JSON { Wrapped.schema.orNull }
  package var json: JSON { self?.json ?? .null }

  package init(json: JSON) throws {
    self = json.isNull ? nil : try Wrapped(json: json)
  }

  package func checkThatItDecodes() throws {
    try self?.checkThatItDecodes()
  }
}

extension Array: Coded where Element: Coded {
  package static var schema: JSON { ["type": "array", "items": Element.schema] }
  package var json: JSON { .array(map { $0.json }) }

  /// An element at a time, so that no second copy of a long list is built.
  package func write(to output: inout [UInt8]) {
    output.append(list: self, "[", "]") { output, element in element.write(to: &output) }
  }

  package init(json: JSON) throws {
    guard let elements = json.array else { throw json.isNot("a list") }
    self = try elements.map(Element.init(json:))
  }

  package func checkThatItDecodes() throws {
    for element in self {
      try element.checkThatItDecodes()
    }
  }
}

/// An enum of names is coded as its raw value.
extension Coded where Self: RawRepresentable<String> & CaseIterable {
  package static var schema: JSON { ["type": "string", "enum": allCases.map(\.rawValue).json] }
  package var json: JSON { .string(rawValue) }

  package init(json: JSON) throws {
    guard let name = json.string, let value = Self(rawValue: name) else {
      throw json.isNot(Self.allCases.map(\.rawValue).listed("or"))
    }
    self = value
  }
}
