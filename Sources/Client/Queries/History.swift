import Core

extension Client {
  /// A timer's runs, with the journal entries that were written during each.
  public struct History: Sendable {
    /// A run that is over.
    public struct Finished: Sendable {
      /// Its record.
      public let fast: Fast
      /// The journal entries from its start to its end.
      public let entries: [Entry]

      fileprivate init(json: JSON) throws {
        fast = try Fast(json: json)
        entries = try History.entries(in: json)
      }
    }

    /// The run in progress, which has no record yet.
    public struct Running: Sendable {
      /// When it started.
      public let start: Instant
      /// Seconds east of UTC at the place where it started.
      public let startOffset: Int
      /// Its goal, in seconds.
      public let goal: Int
      /// The seconds counted so far.
      public let length: Int
      /// The journal entries since its start.
      public let entries: [Entry]

      fileprivate init(json: JSON) throws {
        start = try Instant(json: json["start"])
        startOffset = try Int(json: json["startOffset"])
        goal = try Int(json: json["goal"])
        length = try Int(json: json["length"])
        entries = try History.entries(in: json)
      }
    }

    /// The runs that are over, oldest first.
    public private(set) var finished: [Finished] = []
    /// The run in progress, if there is one and it was asked for.
    public private(set) var running: Running?

    init(json: JSON) throws {
      for row in try [JSON](json: json) {
        let isRunning = row["running"].bool ?? false
        if isRunning {
          running = try Running(json: row)
        } else {
          finished.append(try Finished(json: row))
        }
      }
    }

    /// The daemon leaves the member out where there are none.
    private static func entries(in row: JSON) throws -> [Entry] {
      try [Entry]?(json: row["entries"]) ?? []
    }
  }
}
