import Core

/// A line that could begin an entry in jrnl's text: a stamp, in brackets or not, and a title.
struct JournalHeading {
  /// How a stamp is spelled, apart from its digits and names. jrnl spells all of a file's alike.
  struct Spelling: Equatable {
    let isInBrackets: Bool
    /// jrnl indents a stamp in an entry's text, so that it begins no entry.
    let isIndented: Bool
    let hasTime: Bool
    /// As in `9999-9-9 9`.
    let date: String
    /// As in `:9 a`.
    let time: String
  }

  /// A text this long is no stamp.
  private static let lengthLimit: Int = 60
  /// As many as `Monday 3 March 2025 at 09:15 PM CET` has.
  private static let wordLimit: Int = 8

  let stamp: String
  let title: String
  let isInBrackets: Bool
  let isIndented: Bool
  private(set) var hasTime: Bool = true

  /// Reads `[2025-04-02 08:15] Title`, or `[2025-04-02] Title`.
  init?(inBrackets line: String) {
    guard let (stamp, rest) = line.trimmed.after("[")?.halves(at: "]") else { return nil }
    hasTime = Self.isStamp(stamp)
    // With no space after it, a day in brackets is a Markdown link.
    let standsApart = rest.first?.isWhitespace ?? true
    guard hasTime || (standsApart && WrittenTime.isDate(stamp)) else { return nil }
    self.stamp = stamp
    title = rest.trimmed
    isInBrackets = true
    isIndented = line.first?.isWhitespace == true
  }

  /// Reads `2025-04-02 08:15 Title`, as the first versions of jrnl wrote.
  init?(withoutBrackets line: String) {
    let opening = line.utf8.prefix(Self.lengthLimit)
    guard opening.contains(.ascii(":")), !opening.contains(.ascii("\t")) else { return nil }
    let words = line.split(separator: " ", maxSplits: Self.wordLimit)
    for count in (1...Self.wordLimit).reversed() where count < words.count {
      let stamp = words[..<count].joined(separator: " ")
      // "Am" and "West" begin a title, where "AM" and "WEST" end a stamp.
      let last = words[count - 1]
      let endsInWord = last.allSatisfy(\.isLetter) && last != last.uppercased()
      guard !endsInWord || last == "am" || last == "pm", Self.isStamp(stamp) else { continue }
      self.stamp = stamp
      title = line[words[count].startIndex...].trimmed
      isInBrackets = false
      isIndented = line.first?.isWhitespace == true
      return
    }
    return nil
  }

  /// The text in brackets that begins a line, if it has a year and a clock time, as a stamp in
  /// another language does.
  static func possibleStamp(in line: String) -> String? {
    guard let (stamp, _) = line.after("[")?.halves(at: "]"), stamp.utf8.count < lengthLimit,
      !stamp.contains(where: "\"{[".contains)
    else { return nil }
    let hasYear = stamp.split { !$0.isNumber }.contains { $0.count == "yyyy".count }
    return hasYear && stamp.contains(":") ? stamp : nil
  }

  var spelling: Spelling {
    let pattern = Self.pattern(of: stamp)
    let date = pattern.prefix { $0 != ":" }
    return Spelling(
      isInBrackets: isInBrackets, isIndented: isIndented, hasTime: hasTime, date: String(date),
      time: String(pattern.dropFirst(date.count)))
  }

  private static func isStamp(_ text: String) -> Bool {
    guard text.utf8.count < lengthLimit else { return false }
    return DateOrder.usual.contains { order in WrittenTime(text, order)?.time != nil }
  }

  /// Has `9` for each number, `9999` for a year, and `a` for each word.
  private static func pattern(of stamp: String) -> String {
    var scanner = Scanner(stamp.words.joined(separator: " "))
    var pattern = ""
    while !scanner.isAtEnd {
      if let digits = scanner.digits().nonEmpty {
        pattern += digits.count == "yyyy".count ? "9999" : "9"
      } else if !scanner.letters().isEmpty {
        pattern += "a"
      } else if let symbol = " -/.:,+".unicodeScalars.first(where: { scanner.take($0) }) {
        pattern.unicodeScalars.append(symbol)
      } else {
        pattern += scanner.takeRest().isEmpty ? "" : "?"
      }
    }
    return pattern
  }
}
