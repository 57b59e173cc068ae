/// What somebody typed, with all that is needed to read it.
struct TypedInput {
  /// One with spaces in it was in quotes.
  let arguments: [String]
  let fields: TypedFields
  /// The records that are to be corrected. With none, the words add one.
  let ids: [RecordReference]
  let state: State
  /// When and where it was typed.
  let stamp: Stamp
  /// Whether the client gave that time, so that the action cannot go by the daemon's clock.
  let isTypedEarlier: Bool

  var words: [String] { arguments.filter { !$0.isEmpty } }
  var text: String { arguments.joined(separator: " ") }
  var wording: Wording { state.preferences.wording(at: stamp.now, in: stamp.zone) }
  var now: Moment { stamp.zone.moment(stamp.now) }

  /// The time of an action whose words name none.
  var impliedTime: Moment? { isTypedEarlier ? now : nil }

  /// To this reader, `20:00` or `monday` is the last one.
  var past: TimeReader { TimeReader(now: stamp.now, zone: stamp.zone, direction: .past) }
  /// To this reader, `20:00` or `monday` is the next one.
  var future: TimeReader { TimeReader(now: stamp.now, zone: stamp.zone, direction: .future) }

  /// A value that may stand among the words or in a field, but not in both.
  func once(_ inWords: String?, orField name: String, called noun: String) throws -> String? {
    guard let inWords else { return fields[name] }
    guard let named = fields[name] else { return inWords }
    throw Refusal.usage("The \(noun) is given twice: as \(inWords.quoted), and as \(named.quoted).")
  }
}

/// Values by name, still as they were typed, such as `end` and `12:45`.
package struct TypedFields: Coded {
  package static var schema: JSON {
    ["type": "object", "additionalProperties": ["type": ["string", "number", "boolean"]]]
  }

  package var values: [(name: String, text: String)] = []

  /// One that is `nil` is left out.
  package init(_ fields: KeyValuePairs<String, String?> = [:]) {
    for case (let name, let text?) in fields {
      values.append((name, text))
    }
  }

  package init(json: JSON) throws {
    guard let members = json.object else { throw json.isNot("an object of texts") }
    values = try members.map { name, text in
      // A form has numbers and checkboxes too.
      let isPlain = text.bool != nil || text.double != nil
      return (
        name, isPlain ? text.description : try Refusal.naming(name) { try String(json: text) }
      )
    }
  }

  package var json: JSON { .object(JSONObject(values.map { ($0.name, $0.text.json) })) }

  package subscript(name: String) -> String? {
    values.first { $0.name == name }?.text
  }
}

extension [String] {
  /// As an argument that is left out if it has no elements.
  package var jsonUnlessEmpty: JSON? { isEmpty ? nil : json }
}
