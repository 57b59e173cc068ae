import Core

/// The two times among the words of `ctl history add`, as in `yesterday 20:00 to 12:00`.
struct StartAndEnd {
  private static let separators: Set<String> = ["to", "until", "-"]

  let start: String
  let end: String

  init(_ typed: [String]) throws {
    let words = typed.first == "from" ? Array(typed.dropFirst()) : typed
    if let separator = words.firstIndex(where: Self.separators.contains) {
      self.init(words[..<separator], words[(separator + 1)...])
      return
    }
    // Two words need no search, and the daemon's or the reader's refusal says what is wrong.
    if words.count == 2 {
      self.init(words[..<1], words[1...])
      return
    }

    let cuts = words.indices.dropFirst().map { cut in StartAndEnd(words[..<cut], words[cut...]) }
    let readings = cuts.filter(\.areTimes)
    guard let reading = readings.first else {
      throw UsageError(
        """
        Give a start and an end, as in "ctl history add yesterday 20:00 to 12:00". \
        A length as the end is written +16h.
        """)
    }
    guard readings.count == 1 else {
      throw UsageError("It is not clear where the start ends. Put \"to\" between the two times.")
    }
    self = reading
  }

  private init(_ start: ArraySlice<String>, _ end: ArraySlice<String>) {
    self.start = start.joined(separator: " ")
    self.end = end.joined(separator: " ")
  }

  private var areTimes: Bool {
    TimeReader.past.namesTime(start) && TimeReader.past.namesTime(end)
  }
}
