import Client
import Core
import Harness
import Posix
import Testing

/// A daemon that runs for months must not keep growing.
struct LongRunTests {
  private struct Usage {
    let residentKibibytes: Int
    let descriptors: Int
    let databaseBytes: Int
  }

  private static let actionsPerRound = 1000
  private static let allowedGrowthInKibibytes = 4096

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aLongMixedRunLevelsOff() throws {
    let rounds = scale(1000, short: 40)
    // By this round the log and the caches are as large as they get.
    let warmRound = rounds * 3 / 4 - 5
    var random = Seeded(2)

    let warm = try run(rounds: 1...warmRound, &random)
    let last = try run(rounds: (warmRound + 1)...rounds, &random)

    print("\(rounds * Self.actionsPerRound) actions: from \(warm) to \(last)")
    #expect(last.residentKibibytes < warm.residentKibibytes + Self.allowedGrowthInKibibytes)
    #expect(last.descriptors <= warm.descriptors + 1)
    #expect(last.databaseBytes < 16.mebibytes)

    // The log keeps 2,000 revisions, and is trimmed only now and then.
    let log = try sandbox.ctl("log", "--all", "--json").json
    let revisionCount = try #require(log.array?.count)
    #expect(revisionCount >= 2000)
    #expect(revisionCount <= 2500)
  }

  /// Sends each round on a connection of its own, and returns what the daemon uses afterwards.
  private func run(rounds: ClosedRange<Int>, _ random: inout Seeded) throws -> Usage {
    for round in rounds {
      try sandbox.connect().pipeline(actions(ofRound: round, &random))
    }
    let database = try #require(try Files.status(sandbox.database))
    return Usage(
      residentKibibytes: try sandbox.daemon.figure("VmRSS"),
      descriptors: try sandbox.descriptorCountWithOneClient(),
      databaseBytes: database.size)
  }

  /// Random actions, some undone and some with a `once` key, and a wipe so that no data piles up.
  private func actions(ofRound round: Int, _ random: inout Seeded) -> [JSON] {
    var actions: [JSON] = []
    for index in 0..<Self.actionsPerRound - 1 {
      if index.isMultiple(of: 50) {
        actions.append(["action": "undo"])
      } else if index.isMultiple(of: 3) {
        actions.append(Workload.action(&random).with("once", "\(round) \(index)"))
      } else {
        actions.append(Workload.action(&random))
      }
    }
    actions.append(["action": "wipe", "confirm": true])
    return actions
  }
}
