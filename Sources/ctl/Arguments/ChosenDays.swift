import Core

/// The days that a list is narrowed to, by `--from` and `--to` or by a range such as `last week`.
struct ChosenDays {
  static let options: [Option] = [.from, .to, .on, .year]

  private(set) var first: Day?
  private(set) var last: Day?

  /// `words` are the operands that name a range, if there are any.
  init(_ arguments: Arguments, words: [String] = []) throws {
    let reader = TimeReader.past
    var range = try arguments.value(.on) { text in try reader.span(text) ?? reader.days(text) }
    if let year = try arguments.year() {
      try arguments.refuse([.from, .to, .on], because: "--year is the whole range")
      range = year
    }
    if let text = words.joined(separator: " ").nonEmpty {
      try arguments.refuse(Self.options, because: "the range is \(text.quoted) already")
      range = try UsageError.wrapping { try reader.period(text) }
    } else if range != nil {
      try arguments.refuse([.from, .to], because: "--on is the whole range")
    } else if let text = arguments.text(.from), reader.isSpan(text) {
      try arguments.refuse([.to], because: "the range is \(text.quoted) already")
      range = try UsageError.wrapping { try reader.period(text) }
    }
    if let range {
      first = range.lowerBound
      last = range.upperBound
      return
    }
    let first = try arguments.value(.from) { text in try reader.days(text).lowerBound }
    self.first = first
    last = try arguments.value(.to) { text in try reader.lastDay(text, ofRangeFrom: first) }
  }

  var isNarrowed: Bool { first != nil || last != nil }

  /// The days as they were understood, to put into a sentence. It is empty if there are none.
  var phrase: String {
    if let first, first == last { return " on \(first)" }
    let opening = first.map { " from \($0)" } ?? ""
    let closing = last.map { " up to \($0)" } ?? ""
    return opening + closing
  }

}

extension ChosenDays {
  /// For a command whose words are tags and a range.
  init(_ arguments: Arguments, besideTagsIn words: SearchWords) throws {
    do {
      try self.init(arguments, words: words.textWords)
    } catch let error as UsageError
      where words.textWords.count == 1 && words.text.first?.isLetter == true
    {
      throw UsageError("\(error) A tag is written +\(words.text.sanitized).")
    }
  }
}
