/// A timer's runs, with the journal entries that were written during each.
public struct History: Sendable {
  /// A run that is over.
  public struct Finished: Sendable {
    /// Its record.
    public internal(set) var fast: Fast
    /// The journal entries from its start to its end.
    public internal(set) var entries: [Entry]
    /// The day on which a fast began, if it meets a day that has a plan.
    package var plannedDay: Day?
  }

  /// The run in progress, which has no record yet.
  public struct Running: Sendable {
    var timer: String
    /// When it started.
    public internal(set) var start: Instant
    /// Seconds east of UTC at the place where it started.
    public internal(set) var startOffset = 0
    /// Its goal in seconds, which is zero for the stopwatch.
    public internal(set) var goal = 0
    /// The seconds counted so far.
    public internal(set) var length = 0
    /// The journal entries since its start.
    public internal(set) var entries: [Entry] = []
    package internal(set) var activity = Activity()
  }

  /// The runs that are over, oldest first.
  public internal(set) var finished: [Finished] = []
  /// The run in progress, if there is one and it was asked for.
  public internal(set) var running: Running?
}

/// It is one list, in which the run in progress comes last.
extension History: Coded {
  package static var schema: JSON {
    ["type": "array", "items": ["anyOf": [Finished.schema, Running.schema]]]
  }

  package var json: JSON { .array(rows.map(\.json)) }

  package init(json: JSON) throws {
    for row in try [JSON](json: json) {
      if row[Running.mark] == true {
        running = try Running(json: row)
      } else {
        finished.append(try Finished(json: row))
      }
    }
  }

  package func write(to output: inout [UInt8]) {
    output.append(list: rows, "[", "]") { output, row in row.write(to: &output) }
  }

  private var rows: [any Coded] { finished + [running].compactMap(\.self) }
}

extension History.Finished: Fielded {
  package static let blank = Self(fast: .blank, entries: [])
  package static let fields: [Field<Self>] =
    Field.inlining(\.fast) + [
      Field(derived: "length") { $0.fast.length }, Field("plannedDay", \.plannedDay, sparse: true),
      Field("entries", \.entries, sparse: true),
    ]
}

/// It has the shape of a record, with `null` for what only a record has.
extension History.Running: Fielded {
  fileprivate static let mark = "running"

  package static let blank = Self(timer: "", start: Instant(seconds: 0))
  package static let fields: [Field<Self>] =
    ["id", "number", "end"].map { name in Field(derived: name) { _ in JSON.null } } + [
      Field("note", \.activity.note),
      Field("tags", \.activity.tags, sparse: true),
      Field("todo", \.activity.todo, sparse: true),
      Field("timer", \.timer),
      Field("start", \.start),
      Field("startOffset", \.startOffset),
      Field("goal", \.goal),
      Field("length", \.length),
      Field(derived: mark) { _ in true },
      Field("entries", \.entries, sparse: true),
    ]
}
