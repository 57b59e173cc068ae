import Posix
import Testing

@Suite(.needsNode)
struct AppSimulationTests {
  /// `make torture` runs 1,000. `VIGIL_SEED=7` runs that one alone.
  static var seeds: [Int] {
    if let seed = Environment["VIGIL_SEED"].flatMap({ text in Int(text) }) { return [seed] }
    return Array(0..<(Environment["VIGIL_APP_SEEDS"].flatMap { text in Int(text) } ?? 40))
  }

  @Test(arguments: [0, 1])
  func nothingIsLostOrDoubled(half: Int) async throws {
    let process = try PageProcess()
    for seed in Self.seeds where seed % 2 == half {
      let violations = try await AppSimulation(seed: seed, process: process).run()
      #expect(violations == [], "seed \(seed)")
    }
  }

  @Test(arguments: [
    (AppSimulation.Sabotage.noCounter, "is applied twice"), (.noAcknowledgement, "is lost"),
    (.noGuards, "which it had not seen"),
  ])
  func itFailsWithoutASafeguard(sabotage: AppSimulation.Sabotage, words: String) async throws {
    let process = try PageProcess()
    for seed in 0..<200 {
      let violations = try await AppSimulation(seed: seed, process: process, sabotage: sabotage)
        .run()
      if violations.contains(where: { violation in violation.contains(words) }) { return }
    }
    Issue.record("No seed shows the fault.")
  }
}
