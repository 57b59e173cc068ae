import Core

/// The JSON of `timew export`: a list of intervals with tags.
///
/// Timewarrior tracks anything, so once a file has tags the user must say which one marks fasts.
struct TimewarriorFormat: ImportFormat {
  /// How many of the file's tags a message lists.
  private static let listedTagLimit: Int = 12
  /// An interval's `id` is only its place in the list.
  private static let knownMembers: [String] = [
    "id", "start", "end", "tags", "annotation", ImportBuilder.zoneMember,
  ]

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json(), json.itemsHave("start") else { return nil }
    let tag = file.options.tag
    try check(tag, against: json.items)

    var builder = ImportBuilder(file.options, reading: Fast.self)
    let fasts = json.items.filter { isFast($0, tag: tag) }
    let otherCount = json.items.count - fasts.count
    if otherCount > 0 { builder.omit("\(otherCount.counted("interval")) without that tag.") }
    let otherTags = Set(fasts.flatMap(tags)).filter { $0.lowercased() != tag?.lowercased() }
    builder.omit("tag", named: otherTags.sorted(), of: "the fasts")

    builder.readItems(of: json) { interval, builder in
      guard isFast(interval, tag: tag) else { return }
      try readFast(interval, into: &builder)
    }
    guard builder.finishFasts(of: json, knownMembers: Self.knownMembers) else { return nil }
    return builder.result(as: .timewarrior)
  }

  /// Refuses a tag that no interval has, and the lack of one where intervals have tags.
  private func check(_ tag: String?, against intervals: [JSON]) throws {
    let allTags = Set(intervals.flatMap(tags)).sorted()
    let listed = allTags.prefix(Self.listedTagLimit).map(\.quoted).listed("and")

    guard let tag else {
      if allTags.isEmpty { return }
      throw Refusal.invalid(
        """
        This is a timewarrior export. Say which intervals are fasts with --tag, as in --tag fast. \
        Its tags include \(listed).
        """)
    }
    guard intervals.contains(where: { isFast($0, tag: tag) }) else {
      throw Refusal.invalid(
        "No interval has the tag \(tag.quoted). The tags are \(listed.nonEmpty ?? "missing").")
    }
  }

  private func readFast(_ interval: JSON, into builder: inout ImportBuilder) throws {
    guard let start = try builder.time("start", in: interval) else { throw Refusal.noStart }
    let end = try builder.time("end", in: interval)
    let note = interval[loosely: "annotation"].string
    try builder.addFast(start: start, end: end, goal: nil, note: note)
  }

  private func isFast(_ interval: JSON, tag: String?) -> Bool {
    guard let wanted = tag?.lowercased() else { return true }
    return tags(of: interval).contains { $0.lowercased() == wanted }
  }

  private func tags(of interval: JSON) -> [String] {
    let tags = interval[loosely: "tags"].array ?? []
    return tags.compactMap { $0.string?.trimmed }
  }
}
