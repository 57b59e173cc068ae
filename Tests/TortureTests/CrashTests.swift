import Client
import Core
import Glibc
import Harness
import Posix
import Testing

/// Whatever the daemon has acknowledged outlives a kill at any moment, and so does each alert.
struct CrashTests {
  private static let roundsBetweenAlerts = 4
  /// The daemon keeps 64 waiting alerts, so they must be let out before that many are raised.
  private static let roundsBetweenDrains = 200
  private static let longestLifeInMicroseconds = 8000

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func killingItAtRandomLosesNothing() throws {
    let desktop = try Desktop(sandbox)
    // Drawing hundreds of notifications would make dunst the slow part.
    try sandbox.run(["dunstctl", "set-paused", "true"])
    let rounds = scale(1000, short: 40)
    var random = Seeded(1)
    var acknowledged = 0
    var acknowledgedRev = 0
    var alertTimers: [String] = []

    for round in 0..<rounds {
      let connection = try sandbox.connect()
      if (round + 1).isMultiple(of: Self.roundsBetweenDrains) {
        try eventually(equals: 0) { try connection.query("health")["notifications"]["waiting"].int }
      }
      if round.isMultiple(of: Self.roundsBetweenAlerts) {
        let timer = "alert\(round)"
        try connection.request([
          "action": "start", "timer": timer.json, "goal": 1, "at": .secondsAgo(9),
        ])
        alertTimers.append(timer)
      }

      try killDaemon(afterMicroseconds: random.number(below: Self.longestLifeInMicroseconds))
      var lastReply: JSON?
      while let reply = try? connection.request(batch(number: acknowledged)) {
        acknowledged += 1
        acknowledgedRev = try Int(json: reply["rev"])
        lastReply = reply
      }
      try sandbox.daemon.wait()
      try sandbox.start()

      try requireWholeBatches(acknowledged: acknowledged, upToRev: acknowledgedRev)
      if let lastReply {
        let replyToRetry = try sandbox.send(batch(number: acknowledged - 1))
        #expect(replyToRetry == lastReply)
      }
    }

    try expectEachBatchOnce(acknowledged: acknowledged)
    let alerts = try desktop.settled()
    let timersWithoutAlert = alertTimers.filter { timer in
      !alerts.contains { $0.contains("'\(timer):") }
    }
    #expect(timersWithoutAlert == [])
    print(
      """
      \(rounds) kills: \(acknowledged) batches acknowledged, \(alertTimers.count) alerts, \
      \(alerts.count - alertTimers.count) repeated
      """)
  }

  /// Adds a to-do and an entry. Its `once` key makes it safe to send again after a crash.
  private func batch(number: Int) -> JSON {
    let text: JSON = "\(number)"
    return [
      "batch": [["action": "todo.add", "text": text], ["action": "entry.add", "text": text]],
      "once": text,
    ]
  }

  private func killDaemon(afterMicroseconds delay: Int) throws {
    let id = try sandbox.daemon.id
    try Thread.detach {
      usleep(UInt32(delay))
      kill(id, SIGKILL)
    }
  }

  private func requireWholeBatches(acknowledged: Int, upToRev acknowledgedRev: Int) throws {
    let todoCount = lastNumber(by: "todo.update")
    let entryCount = lastNumber(by: "entry.update")
    let rev = try sandbox.rev
    try #require(rev >= acknowledgedRev)
    try #require(todoCount == entryCount, "Half of a batch was stored.")
    try #require(todoCount >= acknowledged)
    // One more may have been stored just before the kill, and never acknowledged.
    try #require(todoCount <= acknowledged + 1)
  }

  /// The newest record's number, or zero. An update that changes nothing is a cheap way to ask.
  private func lastNumber(by update: JSON) -> Int {
    let reply = try? sandbox.send(["action": update, "id": "last"])
    return reply?["result"]["number"].int ?? 0
  }

  private func expectEachBatchOnce(acknowledged: Int) throws {
    let numbers = try sandbox.records("/todos").map { todo in
      let text = try #require(todo["text"].string)
      return try #require(Int(text))
    }
    #expect(numbers.sorted() == Array(0..<numbers.count))
    #expect(numbers.count >= acknowledged)
  }
}
