import Posix
import Testing

struct SyncSimulationTests {
  /// `make torture` runs 10,000. `VIGIL_SEED=7` runs that one alone.
  static var seeds: [Int] {
    if let seed = Environment["VIGIL_SEED"].flatMap({ Int($0) }) { return [seed] }
    return Array(0..<(Environment["VIGIL_SYNC_SEEDS"].flatMap { Int($0) } ?? 300))
  }

  /// A few long cases, and not one for each seed, leave threads free for the tests beside them.
  @Test(arguments: [0, 1])
  func machinesAgreeAndLoseNothing(half: Int) async throws {
    for seed in Self.seeds where seed % 2 == half {
      let violations = try await Simulation(seed: seed).run()
      #expect(violations == [], "seed \(seed)")
    }
  }

  @Test func withoutRepairTheMachinesComeToDiffer() async throws {
    #expect(try await firstViolation(with: .noRepair, containing: "differs") != nil)
  }

  @Test func withoutTombstonesWhatWasDeletedReturns() async throws {
    #expect(try await firstViolation(with: .noTombstones, containing: "has returned") != nil)
  }

  @Test func withoutTheLedgerAMachineThatJoinsAgainLosesChanges() async throws {
    #expect(
      try await firstViolation(with: .noLedgerAfterLeaving, containing: "has returned") != nil)
  }

  @Test func withoutClaimsAnUndoRemovesAnotherMachinesRecords() async throws {
    #expect(try await firstViolation(with: .noClaims, containing: "The record") != nil)
  }

  private func firstViolation(with sabotage: Simulation.Sabotage, containing words: String)
    async throws -> String?
  {
    for seed in 0..<200 {
      let violations = try await Simulation(seed: seed, sabotage: sabotage).run()
      if let found = violations.first(where: { $0.contains(words) }) { return found }
    }
    return nil
  }
}
