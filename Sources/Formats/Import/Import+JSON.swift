import Core

extension JSON {
  /// The member with this name in any letter case or punctuation.
  subscript(loosely name: String) -> JSON {
    object?[name] ?? object?.first { $0.key.looseName == name.looseName }?.value ?? .null
  }
}

extension Import {
  mutating func readJSON(_ text: String) throws {
    let json = try Self.parse(text)
    if json["vigil"].int != nil || json["timers"].object != nil && json["history"].object != nil {
      (format, rows) = ("vigil", try Archive.rows(export: json))
      return
    }
    let list =
      json[loosely: "fast_data"].array ?? json.array ?? json.object?.values.compactMap(\.array)
      .first {
        !$0.isEmpty && $0[0].object != nil && json["uuid"].isNull && json["start"].isNull
      } ?? [json]
    func has(_ name: String) -> Bool { list.prefix(50).contains { !$0[loosely: name].isNull } }
    if json[loosely: "fast_data"].array != nil || has("FastID") {
      try read(list, as: "zero-json") { try $0.readZero($1) }
    } else if has("description") && (has("status") || has("uuid")) {
      try read(list, as: "taskwarrior") { try $0.readTask($1) }
    } else if has("startDate") {
      try read(list, as: "sunrise") {
        try $0.readCounted(
          $1, "startDate", "endDate", "targetInterval", unit: 1, epoch: 978_307_200)
      }
    } else if has("startTime") {
      try read(list, as: "fasttimes") {
        try $0.readCounted($1, "startTime", "endTime", "targetDuration", unit: 0.001, epoch: 0)
      }
    } else if has("start") {
      try readIntervals(list)
    } else if list.isEmpty {
      format = "empty"
    } else {
      throw Refusal.invalid(
        "This JSON is in no format that Vigil knows. \"ctl import --help\" lists them.")
    }
  }

  /// Reads JSON that has a line or two of other text above it.
  mutating func readJSON(afterTitleIn text: String) throws -> Bool {
    let rest = text.lines.drop { !$0.hasPrefix("{") && !$0.hasPrefix("[") }
    guard rest.startIndex < 5, !rest.isEmpty,
      case let body = rest.filter({ !$0.hasPrefix("```") }).joined(separator: "\n"),
      (try? Self.parse(body)) != nil
    else { return false }
    try readJSON(body)
    return true
  }

  /// Also takes one object a line, as Taskwarrior can write.
  private static func parse(_ text: String) throws -> JSON {
    do {
      return try JSON(parsing: Array(text.utf8)[...], valueLimit: Limit.importedFile / 8)
    } catch let refusal as Refusal where refusal.code == .badRequest {
      let lines = text.lines.map(\.trimmed).filter { !$0.isEmpty }
      guard lines.count > 1, lines.allSatisfy({ $0.hasPrefix("{") }) else { throw refusal }
      return .array(
        try lines.map { try JSON(parsing: $0.hasSuffix(",") ? String($0.dropLast()) : $0) })
    }
  }

  private mutating func read(
    _ list: [JSON], as format: String, _ body: (inout Import, JSON) throws -> Void
  ) throws {
    self.format = format
    for (index, item) in list.enumerated() { row("item \(index + 1)") { try body(&$0, item) } }
    sortFasts()
  }

  /// A written time, or `nil` where the member is missing or empty.
  mutating func time(_ item: JSON, _ name: String) throws -> Moment? {
    let value = item[loosely: name]
    guard !value.isNull, value != "" else { return nil }
    let readings = DateOrder.allCases.filter { options.dateOrder ?? $0 == $0 }.compactMap {
      WrittenTime(value.string ?? "", $0)
    }
    guard let written = readings.first else {
      throw Refusal.invalid("\(name): \(value.isNot("a date and time"))")
    }
    guard readings.last?.day == written.day else {
      throw Refusal.invalid(
        "\(name): \(value) could have the day or the month first. Say which with --dates dmy or --dates mdy."
      )
    }
    return try moment(written)
  }

  private mutating func goal(of start: Moment, _ value: JSON, unit: Double) -> Int? {
    goal(of: start, written: value.string ?? value.description) { text in
      guard let amount = Double(text) else { return try Length.goal(text) }
      return amount == 0 ? nil : try Length.checked(amount * unit)
    }
  }

  /// Reads a count in its format's own unit or, if that gives no time since 2000, as the Unix time that does.
  private func instant(count: JSON, unit: Double, epoch: Int) throws -> Instant {
    let readings = [(unit, epoch), (1, 0), (1e-3, 0), (1e-6, 0)].compactMap {
      try? Instant(count: count, unit: $0, epoch: $1)
    }
    return try readings.first {
      $0.seconds >= 946_684_800 && $0 <= options.now + Length.goals.upperBound
    }
      ?! count.isNot("a time from 2000 until now")
  }

  private static var noStart: Refusal { .invalid("It has no start.") }

  private mutating func readZero(_ item: JSON) throws {
    let (start, end) = try (time(item, "StartDTM") ?! Self.noStart, time(item, "EndDTM"))
    try addFast(
      start, item[loosely: "IsEnded"] == false ? nil : end,
      goal: goal(of: start, item[loosely: "GoalHours"], unit: 3600),
      note: item[loosely: "Note"].string)
  }

  /// Reads a fast whose times are counts of `unit` seconds from `epoch`.
  private mutating func readCounted(
    _ item: JSON, _ start: String, _ end: String, _ goal: String, unit: Double, epoch: Int
  ) throws {
    let times = try [start, end].map { name -> Moment? in
      let value = item[loosely: name]
      guard value.double != nil || value.string.flatMap({ Double($0) }) != nil else {
        return try time(item, name)
      }
      return Moment(try instant(count: value, unit: unit, epoch: epoch), offset: nil)
    }
    let began = try times[0] ?! Self.noStart
    try addFast(
      began, times[1], goal: self.goal(of: began, item[loosely: goal], unit: unit),
      note: item[loosely: "note"].string ?? item[loosely: "notes"].string)
  }

  /// Timewarrior tracks anything, so a tag must say which intervals are fasts.
  private mutating func readIntervals(_ list: [JSON]) throws {
    func tags(_ item: JSON) -> [String] {
      item[loosely: "tags"].array?.compactMap(\.string?.trimmed) ?? []
    }
    let known = Set(list.flatMap(tags)).sorted().prefix(12).map(\.quoted).listed("and")
    guard options.tag != nil || known.isEmpty else {
      throw Refusal.invalid(
        "This is a timewarrior export. Say which intervals are fasts with --tag, as in --tag fast. Its tags include \(known)."
      )
    }
    let wanted = options.tag?.lowercased()
    func isWanted(_ item: JSON) -> Bool {
      wanted.map(tags(item).map { $0.lowercased() }.contains) ?? true
    }
    let others = list.count { !isWanted($0) }
    guard others < list.count else {
      throw Refusal.invalid(
        "No interval has the tag \((options.tag ?? "").quoted). The tags are \(known.nonEmpty ?? "missing")."
      )
    }
    if others > 0 { remarks.append("\(others.counted("interval")) without that tag left out.") }
    try read(list, as: "timewarrior") { file, item in
      guard isWanted(item) else { return }
      let (start, end) = try (file.time(item, "start") ?! Self.noStart, file.time(item, "end"))
      try file.addFast(start, end, goal: nil, note: item[loosely: "annotation"].string)
    }
  }
}

extension Instant {
  /// Reads a count of `unit` seconds from another app's epoch.
  init(count: JSON, unit: Double = 1, epoch: Int = 0) throws {
    let seconds = (count.double ?? count.string.flatMap { Double($0) }).flatMap {
      Int(exactly: ($0 * unit + Double(epoch)).rounded(.down))
    }
    self.init(
      seconds: try seconds.flatMap { Self.range.contains($0) ? $0 : nil }
        ?! count.isNot("a time as a number"))
  }
}
