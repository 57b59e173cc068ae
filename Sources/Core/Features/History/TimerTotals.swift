/// How often and how long a timer ran. A run belongs to the local day on which it ended.
public struct TimerTotals: Sendable, Equatable {
  /// Some runs, added up.
  public typealias Sum = Totals

  /// The runs that have one note, such as a pomodoro's label.
  public struct LabelTotal: Sendable, Equatable {
    /// The note, or `nil` for the runs that have none.
    public internal(set) var label: String?
    /// Those runs.
    public internal(set) var sum: Sum
  }

  /// The runs of one day.
  public struct DayTotal: Sendable, Equatable {
    /// The day.
    public internal(set) var day: Day
    /// All its runs.
    public internal(set) var sum: Sum
    /// Its runs by label, the most time first.
    public internal(set) var labels: [LabelTotal]
  }

  var timer: String
  /// All the runs.
  public internal(set) var sum: Sum
  /// Each day that has a run, oldest first.
  public internal(set) var days: [DayTotal]
  /// The runs by label, the most time first.
  public internal(set) var labels: [LabelTotal]
}

extension TimerTotals: Fielded {
  package static let blank = Self(timer: "", sum: .blank, days: [], labels: [])
  package static let fields: [Field<Self>] =
    [Field("timer", \.timer)] + Field.inlining(\.sum) + [
      Field("days", \.days), Field("labels", \.labels),
    ]
}

extension TimerTotals.DayTotal: Fielded {
  package static let blank = Self(day: Day(number: 0), sum: .blank, labels: [])
  package static let fields: [Field<Self>] =
    [Field("day", \.day)] + Field.inlining(\.sum) + [Field("labels", \.labels)]
}

extension TimerTotals.LabelTotal: Fielded {
  package static let blank = Self(sum: .blank)
  package static let fields: [Field<Self>] = [Field("label", \.label)] + Field.inlining(\.sum)
}
