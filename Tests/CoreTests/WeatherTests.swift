import Testing

@testable import Core

struct WeatherTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
    try bench.send("weather.place", ["name": "Bern"])
  }

  @Test func eachFailureDoublesTheWait() throws {
    for seconds in [30, 60, 120] {
      try bench.send(own: WeatherAnswer.failed(reason: "down", isPermanent: false))
      let job = try #require(bench.state.weatherJob)
      let withJitter = seconds...(seconds + seconds / 4)
      #expect(withJitter.contains(job.at - bench.now))
    }
  }

  @Test func aPermanentFailureEndsTheRefreshes() throws {
    try bench.send(own: WeatherAnswer.failed(reason: "bad key", isPermanent: true))
    #expect(bench.state.weatherJob == nil)
  }
}
