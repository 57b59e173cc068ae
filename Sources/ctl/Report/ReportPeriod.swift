import Client
import Core

/// All that the report says of one year, or of all years together.
struct ReportPeriod {
  let statistics: Client.Statistics
  /// The statistics in words. There are none without a fast.
  let totals: [Total]
  /// Oldest first.
  let records: [Client.History.Finished]
  let weights: Trend
  /// Its days, without those before the very first record and after the very last.
  private(set) var chartedDays: ClosedRange<Day>?

  /// Fetches these days, or all.
  init(_ days: ClosedRange<Day>?, from connection: Connection, _ preferences: Preferences) throws {
    let wording = preferences.wording(at: .now, in: .system)
    let first = days?.lowerBound
    let last = days?.upperBound
    statistics = try connection.ask(
      .statistics(from: first, to: last, now: wording.zone.moment(wording.now)))
    totals = statistics.count == 0 ? [] : Total.list(statistics, upTo: last, wording: wording)
    records = try connection.ask(.history(from: first, to: last)).finished

    let kind = Quantity.weight.rawValue
    let unit = preferences.measurements.unit(of: kind)
    weights = try connection.ask(.trend(of: kind, unit: unit, from: first, to: last))

    guard var start = recordedDays.min(), var end = recordedDays.max() else { return }
    if let first, let before = first.adding(days: -1), try connection.hasRecords(to: before) {
      start = first
    }
    if let last, let after = last.adding(days: 1), try connection.hasRecords(from: after) {
      end = last
    }
    chartedDays = start...end
  }

  var fasts: [Fast] { records.map(\.fast) }

  /// The days that have a fast or a weight, in no order.
  var recordedDays: [Day] { fasts.map(\.localEnd.day) + weights.days.map(\.day) }
}

extension Connection {
  /// Whether there is a fast or a weight on these days.
  fileprivate func hasRecords(from: Day? = nil, to: Day? = nil) throws -> Bool {
    let fasts = try ask(.history(from: from, to: to, limit: 1)).finished
    let weights = try ask(.measurements(of: Quantity.weight.rawValue, from: from, to: to, limit: 1))
    return !fasts.isEmpty || !weights.isEmpty
  }
}
