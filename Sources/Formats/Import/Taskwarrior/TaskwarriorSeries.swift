import Core

/// A recurring task: its template, if the file has that, and its occurrences.
///
/// Taskwarrior makes an occurrence for each date that comes, done or not. Vigil has one open to-do
/// for a series, so that is the earliest which is pending and not hidden. The completed ones stay
/// as they are.
struct TaskwarriorSeries {
  private let id: String
  private let template: TaskwarriorTask?
  /// The earliest first, and those that are hidden last.
  private let pending: [TaskwarriorTask]
  private let completed: [TaskwarriorTask]

  init(id: String, tasks: [TaskwarriorTask], today: Day) {
    self.id = id
    template = tasks.first(where: \.isTemplate)
    let occurrences = tasks.filter { !$0.isTemplate }.sorted { first, second in
      (first.due ?? first.item.created) < (second.due ?? second.item.created)
    }
    let hidden = occurrences.filter { $0.item.isWaiting(on: today) }
    pending = occurrences.filter { !$0.item.completed && !$0.item.isWaiting(on: today) } + hidden
    completed = occurrences.filter(\.item.completed)
  }

  func add(to builder: inout ImportBuilder) throws {
    for task in completed {
      builder.add(task.item)
    }
    guard let model = pending.first ?? template, let rule = template?.rule ?? model.rule else {
      return
    }
    let recurrence = Self.recurrence(rule)
    guard var item = try openItem(recurrence, builder.options) else {
      return builder.remark("\(model.item.text.quoted) no longer recurs, so none is open.")
    }
    item.series = item.id == id ? nil : id
    foldOtherOccurrences(into: &item, &builder)
    remarkOnDifferences(of: item, &builder)

    if recurrence == nil {
      item = try builder.keepingAsText("recur:\(rule)", in: item)
    } else if let until = model.until {
      item = try builder.keepingEnd(builder.options.zone.local(until).day, in: item)
    }
    builder.add(item)
  }

  /// Also reads a period of ISO 8601, such as `P2W`, and whole days in hours.
  private static func recurrence(_ rule: String) -> Recurrence? {
    let hoursPerDay = Day.length / Length.hour
    var scanner = Scanner(rule)
    if let hours = scanner.number(1...5), ["h", "hours", "hrs"].contains(scanner.letters()) {
      let isWholeDays = scanner.isAtEnd && hours.isMultiple(of: hoursPerDay)
      return isWholeDays ? Recurrence(every: hours / hoursPerDay, .day) : nil
    }
    return Recurrence(reading: rule.after("P") ?? rule)
  }

  /// Returns `nil` if the series is over.
  private func openItem(_ recurrence: Recurrence?, _ options: Import.Options) throws -> Item? {
    let zone = options.zone
    if let first = pending.first {
      var changes: [Item.Change] = [.recurrence(recurrence)]
      if let due = Self.asMeant(first.due, like: template?.due, in: zone) {
        changes.append(TaskwarriorTask.dueChange(zone.instant(at: due), zone: zone))
      }
      if let wait = Self.asMeant(first.wait, like: template?.wait, in: zone) {
        changes.append(.wait(wait.day))
      }
      var item = try first.item.applying(changes, at: nil)
      item.aim(atDayOfMonth: template?.item.due?.dayOfMonth)
      return item
    }

    // Taskwarrior makes the next occurrence only when it next lists tasks.
    guard let template else { return nil }
    var item = try template.item.applying([.recurrence(recurrence)], at: nil)
    for _ in 0..<template.occurrenceCount {
      guard let next = item.scheduledSuccessor(in: zone) else { break }
      item = next
    }
    guard let until = template.until, let due = item.due else { return item }
    return until >= options.now && due <= zone.local(until).day ? item : nil
  }

  /// Taskwarrior adds whole days in seconds, so after a clock change its occurrences are an hour
  /// off, and one at midnight may be on the day before. This undoes that.
  private static func asMeant(_ time: Instant?, like model: Instant?, in zone: Zone) -> LocalTime? {
    guard let time, let model, zone.offset(time) != zone.offset(model) else { return nil }
    let onModelsClock = LocalTime(time, offset: zone.offset(model))
    return onModelsClock.time == zone.local(model).time ? onModelsClock : nil
  }

  /// In Taskwarrior a change to one occurrence ends with it, but here the next one takes it over.
  private func remarkOnDifferences(of item: Item, _ builder: inout ImportBuilder) {
    guard let model = template?.item, let recurrence = item.recurrence else { return }
    var differences: [String] = []
    if item.text != model.text { differences.append("text") }
    if Set(item.tags) != Set(model.tags) { differences.append("tags") }
    if item.priority != model.priority { differences.append("priority") }
    if let due = item.due, let start = model.due, due != start,
      due != recurrence.occurrence(after: start, notBefore: due, dayOfMonth: start.dayOfMonth)
    {
      differences.append("date")
    }
    guard !differences.isEmpty else { return }
    builder.remark(
      """
      \(item.text.quoted) differs from its template, \(model.text.quoted), in its \
      \(differences.listed("and")). Here the series goes on from this one.
      """)
  }

  /// Keeps what the user wrote on the later ones as notes.
  private func foldOtherOccurrences(into item: inout Item, _ builder: inout ImportBuilder) {
    let others = pending.dropFirst().map(\.item)
    guard !others.isEmpty else { return }
    var known = Set([item.text] + item.annotations)
    let texts = others.flatMap { [$0.text] + $0.annotations }
    item.annotations += texts.filter { known.insert($0).inserted }
    builder.remark(
      """
      \(item.text.quoted) is open \(pending.count) times in Taskwarrior. Here that is one to-do, \
      with the notes of all, and the tags and the priority of the first.
      """)
  }
}
