import Core

/// A file's records, recognised by its content.
package struct Import {
  /// What the file cannot say for itself.
  package struct Options: Sendable {
    package let now: Instant
    package let zone: Zone
    /// For fasts that have no goal.
    package var goal: Int?
    /// Which timewarrior intervals are fasts.
    package var tag: String?
    package var dateOrder: DateOrder?
    /// Reads the file as todo.txt even if nothing in it says so.
    package var isTodoList: Bool = false

    package init(now: Instant, zone: Zone) {
      self.now = now
      self.zone = zone
    }
  }

  package internal(set) var format: String = ""
  package internal(set) var rows: [any Row] = []
  /// Each row that was left out, with its reason.
  package internal(set) var skipped: [String] = []
  /// What had to be decided, such as which of a doubled hour was meant.
  package internal(set) var remarks: [String] = []

  let options: Options
  private var occurrences: [ExactText: Int] = [:]

  package init(_ text: String, _ options: Options) throws {
    self.options = options
    guard let first = text.utf8.first(where: { !$0.isBlank }) else {
      throw Refusal.invalid("The file is empty.")
    }
    if options.isTodoList {
      readTodoList(text)
    } else if try readJournal(text, mustLead: true) {
      return
    } else if first == .ascii("{") || first == .ascii("[") {
      try readJSON(text)
    } else if try !readJSON(afterTitleIn: text), try !readTable(text),
      try !readJournal(text, mustLead: false)
    {
      guard TodoText.isRecognised(text) else {
        throw Refusal.invalid(
          "The format is not one that Vigil knows. A CSV needs a header with start and end columns; for a plain list of to-dos add --format todotxt."
        )
      }
      readTodoList(text)
    }
  }

  /// Runs `read` for one row, and notes a refusal as the reason why that row is skipped.
  mutating func row(_ name: @autoclosure () -> String, _ read: (inout Import) throws -> Void) {
    do { try read(&self) } catch { skipped.append("\(name()): \(error)") }
  }

  /// An id that is the same each time that the file is read, and differs between identical rows.
  mutating func id(for content: String) -> String {
    occurrences[ExactText(content), default: 0] += 1
    return Identifier.derived(from: "\(occurrences[ExactText(content), default: 0]) \(content)")
  }

  mutating func addFast(
    _ start: Moment, _ end: Moment?, goal: Int?, note: String?, timer: String = GoalTimer.fast,
    paused: Int = 0
  ) throws {
    let zone = options.zone
    let startOffset = start.offset ?? zone.offset(start.instant)
    guard let end else {
      let goal = (goal ?? options.goal).map { " goal=\(Length.text($0))" } ?? ""
      throw Refusal.invalid(
        "It is still running. To go on with it: ctl send start at=\(Moment(start.instant, offset: startOffset))\(goal)"
      )
    }
    var fast = Fast(
      id: "", timer: timer, start: start.instant, end: end.instant, goal: goal ?? options.goal,
      note: note?.trimmed.nonEmpty,
      startOffset: startOffset, endOffset: end.offset ?? zone.offset(end.instant), paused: paused)
    fast.id = Identifier.derived(from: fast.fingerprint)
    try fast.validate()
    guard fast.end <= options.now + Day.length else {
      throw Refusal.invalid("It ends in the future, at \(end).")
    }
    guard fast.end - fast.start <= Length.goals.upperBound else {
      throw Refusal.invalid("It would be longer than 366 days, from \(start). Is a year mistyped?")
    }
    rows.append(fast.row)
  }

  /// A goal that cannot be read costs only itself, and not its fast.
  mutating func goal(of start: Moment, written: String?, read: (String) throws -> Int?) -> Int? {
    guard let text = written?.trimmed,
      !["", "-", "–", "n/a", "na", "none", "null"].contains(text.lowercased())
    else {
      return nil
    }
    do {
      return try read(text)
    } catch {
      remarks.append("The fast from \(start) is taken without its goal: \(error)")
      return nil
    }
  }

  /// Numbers are given in the order of the rows, so fasts are put in the order in which they happened.
  mutating func sortFasts() {
    rows = rows.map { (start: $0.record(as: Fast.self)?.start.seconds ?? 0, row: $0) }.sorted {
      $0.start < $1.start
    }
    .map(\.row)
  }

  /// The instant of a local time, saying so where a clock change leaves it in doubt.
  mutating func moment(_ written: WrittenTime) throws -> Moment {
    let local = LocalTime(day: written.day, time: written.time ?? 0)
    if let offset = written.offset {
      return try Moment(local, offset: offset.seconds)
        ?! Refusal.invalid("The time is out of range.")
    }
    let matches = options.zone.instants(at: local)
    let moment = options.zone.moment(matches.first ?? options.zone.instant(at: local))
    if matches.count != 1, written.time != nil {
      let doubt =
        matches.isEmpty
        ? "was skipped by a clock change" : "happened twice, as the clocks went back"
      remarks.append("\(local.day) \(local.hoursAndMinutes) \(doubt); it is read as \(moment).")
    }
    return moment
  }
}
