/// The last good reading, and what is to be fetched next.
package struct Weather: Record, Fielded {
  package enum Status: String, Coded, CaseIterable {
    case unset
    case loading
    case ready
    case failed
  }

  package static let kind: String = "weather"
  package static let nature = Nature.status(isExported: true)
  package static let layout: Layout = .single
  package static let blank: Weather = Weather()
  package static let defaults: [Weather] = [blank]
  package static let fields: [Field<Weather>] = [
    Field("status", \.status),
    Field("error", \.error, sparse: true),
    Field("asked", \.asked, sparse: true),
    Field("place", \.place, sparse: true),
    Field("alternatives", \.alternatives, sparse: true),
    Field("updated", \.updated, sparse: true),
    Field("provider", \.provider, sparse: true),
    Field("units", \.units, sparse: true),
    Field("current", \.current, sparse: true),
    Field("days", \.days, sparse: true),
    Field("nextRefresh", \.nextRefresh, sparse: true),
    Field("failures", \.failures, sparse: true),
  ]

  package var status: Status = .unset
  package var error: String?
  /// A place that the user named and that has no reading yet.
  package var asked: Place?
  /// The place that the reading is for.
  package var place: Place?
  /// Other places with the name that was asked for.
  package var alternatives: [Place] = []
  package var updated: Instant?
  package var provider: Provider?
  package var units: Units?
  package var current: Conditions?
  package var days: [ForecastDay] = []
  /// When to fetch again. Without it, nothing is fetched until the user asks.
  var nextRefresh: Instant?
  /// How many fetches in a row have failed.
  var failures: Int = 0

  package var key: String { Layout.singleKey }
  /// After a failure, whether the place that was asked for is tried again.
  package var willTryAgain: Bool { asked != nil && nextRefresh != nil }

  /// Undo never winds a reading back, but it does undo a wipe, and redo repeats one.
  package static func restoring(_ before: Weather?, after: Weather?, current: Weather?) -> Weather?
  {
    let crossesWipe = current?.status == .unset || before?.status == .unset
    return crossesWipe ? before : current
  }

  /// An imported place is taken only if none is set here.
  package static func merge(
    _ records: [Weather], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    guard transaction.state.weather.status == .unset, let weather = records.first else { return }
    transaction.put(weather)
  }
}

/// A fetch that the state calls for. Any difference makes it another one, which cancels the first.
package struct WeatherJob: Hashable, Sendable {
  package let place: Place
  package let provider: Provider
  package let units: Units
  /// The time to wait for.
  package let at: Instant
  /// Makes each retry a new job.
  fileprivate let attempt: Int

  /// The answer for when the provider has replied.
  package func succeeded(
    place: Place, alternatives: [Place], current: Conditions, days: [ForecastDay]
  ) -> WeatherAnswer {
    let weather = Weather(
      status: .ready, place: place, alternatives: alternatives, provider: provider, units: units,
      current: current, days: days)
    return .updated(weather)
  }
}

extension State {
  package var weather: Weather { records(Weather.self)[Layout.singleKey] ?? .blank }

  package var weatherJob: WeatherJob? {
    let weather = weather
    guard let place = weather.asked ?? weather.place, let nextRefresh = weather.nextRefresh else {
      return nil
    }
    // What the user asked for is fetched at once, even if the clock has stepped back since.
    let longAgo = Instant(seconds: 0)
    let wanted = preferences.weather
    return WeatherJob(
      place: place, provider: wanted.provider, units: wanted.units,
      at: weather.status == .loading ? longAgo : nextRefresh, attempt: weather.failures)
  }
}
