import Core

/// Collects what a format reads from one file, and does what all formats have in common: it names
/// skipped rows, derives ids, places local times, and checks fasts.
struct ImportBuilder {
  /// What people and apps write for a fast that has no goal.
  private static let wordsForNoGoal: Set<String> = ["", "-", "–", "n/a", "na", "none", "null"]

  let options: Import.Options

  private var rows: [any Row] = []
  private var skipped: [String] = []
  private var remarks: [String] = []
  /// How often ``id(for:)`` has seen each content.
  private var occurrences: [ExactText: Int] = [:]

  init(_ options: Import.Options) {
    self.options = options
  }

  /// Everything that was read.
  func result(as format: Import.Format) -> Import {
    Import(format: format, rows: rows, skipped: skipped, remarks: remarks)
  }

  // MARK: Rows

  /// Runs `read` for one row. If that throws, the row is skipped, with the error as its reason.
  mutating func readRow(
    _ name: @autoclosure () -> String, _ read: (inout ImportBuilder) throws -> Void
  ) {
    do {
      try read(&self)
    } catch {
      skipped.append("\(name()): \(error)")
    }
  }

  mutating func add(_ record: some Record) {
    rows.append(record.row)
  }

  /// Tells the user of something that was decided or left out.
  mutating func remark(_ text: String) {
    remarks.append(text)
  }

  /// An id that is the same each time that the file is read, and differs between identical rows.
  mutating func id(for content: String) -> String {
    let occurrence = occurrences[ExactText(content), default: 0] + 1
    occurrences[ExactText(content)] = occurrence
    return Identifier.derived(from: "\(occurrence) \(content)")
  }

  // MARK: Times

  /// The moment that a written time names, with a remark where a clock change leaves it in doubt.
  mutating func moment(_ written: WrittenTime) throws -> Moment {
    let local = LocalTime(day: written.day, time: written.time ?? 0)
    if let offset = written.offset {
      guard let moment = Moment(local, offset: offset.seconds) else {
        throw Refusal.invalid("The time is out of range.")
      }
      return moment
    }

    let zone = options.zone
    let matches = zone.instants(at: local)
    let moment = zone.moment(matches.first ?? zone.instant(at: local))
    if written.time != nil, matches.count != 1 {
      let doubt =
        matches.isEmpty
        ? "was skipped by a clock change" : "happened twice, as the clocks went back"
      remark("\(local.dayAndMinute) \(doubt); it is read as \(moment.typed).")
    }
    return moment
  }

  // MARK: Fasts

  /// Adds a fast, or refuses one that has no end yet or cannot be right.
  mutating func addFast(
    start: Moment, end: Moment?, goal: Int?, note: String?, timer: String = GoalTimer.fast,
    paused: Int = 0
  ) throws {
    let goal = goal ?? options.goal
    let startOffset = start.offset ?? options.zone.offset(start.instant)
    guard let end else {
      throw Self.stillRunning(since: Moment(start.instant, offset: startOffset), goal: goal)
    }
    let endOffset = end.offset ?? options.zone.offset(end.instant)

    var fast = Fast(
      id: "", timer: timer, start: start.instant, end: end.instant, goal: goal,
      note: note?.trimmed.nonEmpty, startOffset: startOffset, endOffset: endOffset, paused: paused)
    fast.id = Identifier.derived(from: fast.fingerprint)
    try fast.validate()

    // A day's grace allows for a file that was written in another zone.
    guard fast.end <= options.now + Day.length else {
      throw Refusal.invalid("It ends in the future, at \(end.shown).")
    }
    guard fast.end - fast.start <= Length.goals.upperBound else {
      throw Refusal.invalid(
        "It would be longer than 366 days, from \(start.shown). Is a year mistyped?")
    }
    add(fast)
  }

  /// Reads a fast's goal with `read`. A goal that cannot be read costs a remark, and not the fast.
  mutating func goal(
    _ written: String, ofFastFrom start: Moment, read: (String) throws -> Int?
  ) -> Int? {
    let text = written.trimmed
    if Self.wordsForNoGoal.contains(text.lowercased()) { return nil }
    do {
      return try read(text)
    } catch {
      remark("The fast from \(start.shown) is taken without its goal: \(error)")
      return nil
    }
  }

  /// Puts the rows, which must all be fasts, in the order in which they happened. The store
  /// numbers records in the order of the rows.
  mutating func sortFasts() {
    let fasts = rows.compactMap { $0.record(as: Fast.self) }
    rows = fasts.sorted { left, right in left.start < right.start }.map(\.row)
  }

  private static func stillRunning(since start: Moment, goal: Int?) -> Refusal {
    var command = "ctl start --at \(start.typed.shellQuoted)"
    if let goal {
      command += " --goal \(Length.text(goal))"
    }
    return .invalid("It is still running. To go on with it: \(command)")
  }
}

extension Refusal {
  /// Why a fast without a start is skipped.
  static var noStart: Refusal { .invalid("It has no start.") }
}
