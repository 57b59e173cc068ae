/// The values that an edit was made from, so that it never overwrites a change made elsewhere.
///
/// An editor may be open for hours. Unlike `ifRev`, this lets other fields change meanwhile.
package struct ReplacedValues {
  package static let parameter = Parameter<JSON>(
    "replaces", .json,
    help: "Members of the record as they were read. One that has changed since is not overwritten.",
    schema: ["type": "object"]
  ) { json in
    guard json.object != nil else { throw json.isNot("an object of the record's members") }
    return json
  }

  private let values: JSONObject

  package init(_ arguments: Arguments) throws {
    values = try arguments[Self.parameter]?.object ?? JSONObject()
  }

  /// Refuses an edit that changes a member which is no longer as it was read.
  package func check<Kind: Numbered & Fielded>(
    changing stored: Kind, to edited: Kind, called noun: String
  )
    throws
  {
    for (member, read) in values {
      guard let field = Kind.fields.first(where: { $0.name == member }) else {
        throw Refusal.invalid("replaces: The \(noun) has no member \(member.quoted).")
      }
      let current = field.value(in: stored)
      // A sparse member that was left out was read as null.
      let isAsRead = current == read || (read.isNull && current.isEmpty)
      guard !isAsRead, field.value(in: edited) != current else { continue }
      let place = member == "text" ? "" : ", in its \(member)"
      let text = member == "text" ? " It now says \(stored.label)." : ""
      throw Refusal(
        .conflict,
        "\(noun.sentenceCased) #\(stored.number) was changed meanwhile\(place), so it is not overwritten.\(text)"
      ).suggesting(
        .query("record", "has it as it is now", ["kind": Kind.kind.json, "id": stored.number.json]))
    }
  }
}
