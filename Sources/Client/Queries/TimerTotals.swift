import Core

extension Client {
  /// How often and how long a timer ran. A run belongs to the local day on which it ended.
  public struct TimerTotals: Sendable, Equatable {
    /// Some runs, added up.
    public struct Sum: Sendable, Equatable {
      /// How many runs there were.
      public let count: Int
      /// How many of them lasted to their goal.
      public let goalsMet: Int
      /// Their seconds, not counting pauses.
      public let totalSeconds: Int

      init(json: JSON) throws {
        count = try Int(json: json["count"])
        goalsMet = try Int(json: json["goalsMet"])
        totalSeconds = try Int(json: json["totalSeconds"])
      }
    }

    /// The runs that have one note, such as a pomodoro's label.
    public struct LabelTotal: Sendable, Equatable {
      /// The note, or `nil` for the runs that have none.
      public let label: String?
      /// Those runs.
      public let sum: Sum

      init(json: JSON) throws {
        label = try String?(json: json["label"])
        sum = try Sum(json: json)
      }
    }

    /// The runs of one day.
    public struct DayTotal: Sendable, Equatable {
      /// The day.
      public let day: Day
      /// All its runs.
      public let sum: Sum
      /// Its runs by label, the most time first.
      public let labels: [LabelTotal]

      init(json: JSON) throws {
        day = try Day(json: json["day"])
        sum = try Sum(json: json)
        labels = try [JSON](json: json["labels"]).map(LabelTotal.init)
      }
    }

    /// All the runs.
    public let sum: Sum
    /// Each day that has a run, oldest first.
    public let days: [DayTotal]
    /// The runs by label, the most time first.
    public let labels: [LabelTotal]

    init(json: JSON) throws {
      sum = try Sum(json: json)
      days = try [JSON](json: json["days"]).map(DayTotal.init)
      labels = try [JSON](json: json["labels"]).map(LabelTotal.init)
    }
  }
}
