import Core

/// The output of `jrnl --format json`. An entry gets the text and the id that jrnl's text gives it.
struct JournalJSONFormat: ImportFormat {
  /// The tags are in the text too, and the outer object only counts them.
  private static let knownMembers: [String] = ["title", "body", "date", "time", "tags", "starred"]

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json(), ["title", "body", "date"].allSatisfy(json.itemsHave) else {
      return nil
    }
    var builder = ImportBuilder(file.options, reading: Entry.self)
    let order = try builder.dateOrder(of: json.items.map(stamp))
    builder.readItems(of: json) { item, builder in
      guard let written = WrittenTime(stamp(of: item), order), written.time != nil else {
        throw Refusal.invalid("\(stamp(of: item).quoted) is not a date and time.")
      }
      try builder.addEntry(text(of: item), at: builder.time(written))
    }
    builder.omitSections(of: json, besides: ["tags"])
    builder.omit("member", named: json.memberNames(besides: Self.knownMembers), of: "each entry")
    return builder.result(as: .jrnlJSON)
  }

  private func stamp(of item: JSON) -> String {
    ["date", "time"].compactMap { item[loosely: $0].string }.joined(separator: " ")
  }

  private func text(of item: JSON) -> String {
    let title = item[loosely: "title"].string?.trimmed ?? ""
    let star = item[loosely: "starred"] == true ? ImportBuilder.star : ""
    let body = item[loosely: "body"].string?.lines ?? []
    return ([title + star] + body).joined(separator: "\n").trimmed
  }
}
