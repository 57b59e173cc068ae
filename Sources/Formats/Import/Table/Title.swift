import Core

/// The title of a column, taken apart into words, so that `start_at`, `StartAt` and `Start at` are
/// all one.
struct Title {
  /// Longer than any title that says what a column holds.
  private static let lengthLimit: Int = 120
  /// Words that are often run together with the next, as in `startdate` or `weightkg`.
  private static let openings: [String] = ["start", "end", "date", "weight", "creation"]
  private static let endings: Set<String> = ["date", "time", "at", "dtm", "kg", "lb", "lbs"]

  /// As it is written.
  let text: String
  /// In lower case, without digits and punctuation.
  let words: [String]
  /// The zone that it names, as `Start (EST)` and `end_utc` do. That is not among its `words`.
  let zone: String?

  init(_ text: String) {
    self.text = text
    var spaced = ""
    for character in Spreadsheet.withoutFullwidthForms(String(text.prefix(Self.lengthLimit))) {
      if character.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
      spaced.append(character.isLetter ? character : " ")
    }
    // "mL" is one word, although it looks like two.
    let lowercased = spaced.lowercased().replacing(" m l", with: " ml")
    let all = lowercased.words.flatMap(Self.splittingCompound)
    let abbreviation = all.dropFirst().last.flatMap { ZoneAbbreviation.isKnown($0) ? $0 : nil }
    let zone = all.first { $0 == "utc" || $0 == "gmt" } ?? abbreviation
    self.zone = zone
    words = all.filter { $0 != zone }
  }

  func has(anyOf wanted: Set<String>) -> Bool {
    words.contains(where: wanted.contains)
  }

  /// Whether it has one of `wanted`, and otherwise only `fillers`.
  func means(_ wanted: Set<String>, with fillers: Set<String> = []) -> Bool {
    has(anyOf: wanted) && words.allSatisfy { wanted.contains($0) || fillers.contains($0) }
  }

  /// The unit of weight or water that it names, as `Weight (lb)` and `weightKG` do.
  var knownUnit: KnownUnit? {
    if let bracketed { return KnownUnit(spelled: bracketed) }
    return words.last.flatMap(KnownUnit.init(spelled:))
  }

  /// What stands in brackets in it, which is mostly a unit.
  var bracketed: String? {
    let inside = text.drop { !"([（".contains($0) }.dropFirst().prefix { !")]）".contains($0) }
    return inside.trimmed.nonEmpty
  }

  /// What stands in front of any brackets.
  var name: String { text.prefix { !"([（".contains($0) }.trimmed }

  var namesZone: Bool {
    means(["timezone", "zone", "tz", "offset"], with: ["time", "name", "id"])
  }

  var namesNote: Bool {
    let words: Set<String> = [
      "note", "notes", "comment", "comments", "remark", "remarks", "log", "kommentar", "kommentare",
      "commentaires", "comentarios",
    ]
    return means(words, with: ["fast", "my"])
  }

  private static func splittingCompound(_ word: String) -> [String] {
    for opening in openings {
      if let ending = word.after(opening), endings.contains(ending) { return [opening, ending] }
    }
    return [word]
  }
}
