import Core

/// The JSON of `timew export`: a list of intervals with tags.
///
/// Timewarrior tracks anything, so once a file has tags the user must say which one marks fasts, or
/// that the intervals are tracked time.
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
    if tag != nil || !file.options.isTrackedTime { try check(tag, against: json.items) }

    var builder = ImportBuilder(file.options, reading: Fast.self)
    let chosen = json.items.filter { isChosen($0, tag: tag) }
    let otherCount = json.items.count - chosen.count
    if otherCount > 0 { builder.omit("\(otherCount.counted("interval")) without that tag.") }
    guard !file.options.isTrackedTime else { return readTrackedTime(of: json, into: &builder) }

    let otherTags = Set(chosen.flatMap(tags)).filter { $0.lowercased() != tag?.lowercased() }
    builder.omit("tag", named: otherTags.sorted(), of: "the fasts")

    builder.readItems(of: json) { interval, builder in
      guard isChosen(interval, tag: tag) else { return }
      try readFast(interval, into: &builder)
    }
    guard builder.finishFasts(of: json, knownMembers: Self.knownMembers) else { return nil }
    return builder.result(as: .timewarrior)
  }

  private func readTrackedTime(of json: JSONFile, into builder: inout ImportBuilder) -> Import {
    builder.readItems(of: json) { interval, builder in
      guard isChosen(interval, tag: builder.options.tag) else { return }
      try readTrackedRun(interval, into: &builder)
    }
    builder.sortFasts()
    builder.omitSections(of: json)
    builder.omit("member", named: json.memberNames(besides: Self.knownMembers), of: "each interval")
    return builder.result(as: .timewarrior)
  }

  private func readTrackedRun(_ interval: JSON, into builder: inout ImportBuilder) throws {
    guard let start = try builder.time("start", in: interval) else { throw Refusal.noStart }
    let note = interval[loosely: "annotation"].string
    guard let end = try builder.time("end", in: interval) else {
      // Typed words could not hold a tag with a space in it.
      let restart = Command(
        "track.start",
        ["at": start.instant.json, "note": note?.json, "tags": tags(of: interval).jsonUnlessEmpty])
      let command = "ctl send \(restart.json.description.shellQuoted)"
      throw Refusal.invalid(
        "It is still running. Stop it and import again, or go on with it: \(command)")
    }
    try builder.addFast(
      start: start, end: end, goal: nil, note: note, timer: GoalTimer.track,
      tags: tags(of: interval))
  }

  /// Refuses a tag that no interval has, and the lack of one where intervals have tags.
  private func check(_ tag: String?, against intervals: [JSON]) throws {
    let allTags = Set(intervals.flatMap(tags)).sorted()
    let listed = allTags.prefix(Self.listedTagLimit).map(\.quoted).listed("and")

    guard let tag else {
      if allTags.isEmpty { return }
      throw Refusal.invalid(
        """
        This is a timewarrior export. Add --timer track to import it as tracked time, or say which \
        intervals are fasts with --tag, as in --tag fast. Its tags include \(listed).
        """)
    }
    guard intervals.contains(where: { isChosen($0, tag: tag) }) else {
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

  private func isChosen(_ interval: JSON, tag: String?) -> Bool {
    guard let wanted = tag?.lowercased() else { return true }
    return tags(of: interval).contains { $0.lowercased() == wanted }
  }

  private func tags(of interval: JSON) -> [String] {
    let written = interval[loosely: "tags"]
    return (written.array ?? [written]).compactMap { $0.string?.trimmed.nonEmpty }
  }
}
