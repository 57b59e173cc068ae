/// What clients can ask of the weather. Each only sets the status, which an effect follows.
enum WeatherAction: ClientAction {
  case setPlace(Place)
  case refresh

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .setPlace(let place):
      transaction.fetchWeather(forNewPlace: place)
      transaction.raise(.weatherPlace)

    case .refresh:
      let weather = transaction.state.weather
      guard weather.asked != nil || weather.place != nil else {
        throw Refusal(.notConfigured, "No place is set.").suggesting(
          .action("weather.place", "sets one"))
      }
      transaction.fetchWeather()
      transaction.raise(.weatherRefresh)
    }
    return ActionResult(transaction.state.weather)
  }
}

/// The answers of the effect that fetches the weather.
package enum WeatherAnswer: DaemonAction {
  case updated(Weather)
  case failed(reason: String, isPermanent: Bool)

  package var command: Command {
    switch self {
    case .updated(let weather):
      Command("weather.updated", ["weather": weather.json])
    case .failed(let reason, let isPermanent):
      Command("weather.failed", ["error": reason.json, "permanent": isPermanent.json])
    }
  }

  package func reduce(in transaction: inout Transaction) {
    switch self {
    case .updated(let weather):
      transaction.keep(reading: weather)
      transaction.raise(.weatherUpdated)

    case .failed(let reason, let isPermanent):
      transaction.noteWeatherFailure(reason, isPermanent: isPermanent)
      transaction.raise(.weatherFailed)
    }
  }
}

extension Transaction {
  /// Has the weather fetched now. A fetch that is under way goes on, unless the place is another.
  mutating func fetchWeather(forNewPlace place: Place? = nil) {
    var weather = state.weather
    let asked = place ?? weather.asked
    if weather.status == .loading, asked == weather.asked { return }
    weather.status = .loading
    weather.asked = asked
    weather.error = nil
    weather.nextRefresh = now
    weather.failures = 0
    put(weather)
  }

  fileprivate mutating func keep(reading: Weather) {
    var weather = reading
    // Only a search finds other places of the same name, so a refresh keeps those from before.
    let wasRefresh = state.weather.asked == nil
    if wasRefresh { weather.alternatives = state.weather.alternatives }
    let wait = stamp.jittered(preferences.weather.provider.refreshInterval)
    weather.updated = now
    weather.nextRefresh = now + wait
    put(weather)
  }

  /// The last good reading stays.
  fileprivate mutating func noteWeatherFailure(_ reason: String, isPermanent: Bool) {
    var weather = state.weather
    weather.status = .failed
    weather.error = reason
    weather.failures += 1

    if !isPermanent {
      let wait = stamp.jittered(Self.retryDelay(afterFailures: weather.failures))
      weather.nextRefresh = now + wait
    } else if weather.asked != nil, weather.place != nil {
      // A name that finds nothing must not end the refreshes of the place before it.
      weather.asked = nil
      weather.nextRefresh = now + preferences.weather.provider.refreshInterval
    } else {
      weather.nextRefresh = nil
    }
    put(weather)
  }

  private static func retryDelay(afterFailures failures: Int) -> Int {
    Limit.firstWeatherPause.doubled(times: failures - 1, upTo: Limit.longestWeatherPause)
  }
}
