import Testing

@testable import Core

struct WeatherTests {
  @Test func failuresBackOffAndAPermanentOneStops() throws {
    let bench = try Bench()
    try bench.send("weather.place", ["name": "Bern"])
    let waits = try (1...3).map { _ in
      try bench.send("weather.failed", ["error": "down"], from: .daemon)
      return try #require(bench.state.weatherJob).at - bench.now
    }
    #expect(zip(waits, [30, 60, 120]).allSatisfy { ($1...$1 * 5 / 4).contains($0) })
    try bench.send("weather.failed", ["error": "bad key", "permanent": true], from: .daemon)
    #expect(bench.state.weatherJob == nil)
  }
}
