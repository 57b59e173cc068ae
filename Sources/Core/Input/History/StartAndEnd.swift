/// The two times of a past run, as in `yesterday 20:00 to 12:00`.
struct StartAndEnd {
  private static let separators: Set<String> = ["to", "until", "-"]

  let start: String
  let end: String

  init(_ typed: [String], _ reader: TimeReader) throws {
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

    let positions = words.count <= 2 * DateWords.most ? Array(words.indices.dropFirst()) : []
    let cuts = positions.map { cut in StartAndEnd(words[..<cut], words[cut...]) }
    let readings = cuts.filter { reader.namesTime($0.start) && reader.namesTime($0.end) }
    guard let reading = readings.first else {
      throw Refusal.usage("Give a start and an end. A length as the end is written +16h.")
        .suggesting(.example(of: .history, "yesterday 20:00 to 12:00"))
    }
    guard readings.count == 1 else {
      throw Refusal.usage("It is not clear where the start ends. Put \"to\" between the two times.")
    }
    self = reading
  }

  private init(_ start: ArraySlice<String>, _ end: ArraySlice<String>) {
    self.start = start.joined(separator: " ")
    self.end = end.joined(separator: " ")
  }

}
