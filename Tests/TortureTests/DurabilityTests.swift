import Client
import Core
import Glibc
import Harness
import Host
import Posix
import Testing

/// The count for `make torture`, or the smaller one for CI.
func scale(_ full: Int, short: Int) -> Int { Environment["VIGIL_TORTURE"] == "full" ? full : short }

struct DurabilityTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  /// Follows the loop's thread, so that counts of calls are not shared with a backup's.
  private func trace(_ options: [String]) throws -> Child {
    let tracer = try sandbox.spawn(
      ["strace", "-p", String(sandbox.daemon.id), "-y", "-o", "/dev/stdout"] + options)
    try eventually { tracer.errors.contains("attached") }
    return tracer
  }

  @Test func aSyncComesBetweenEachWriteAndAnyoneHearingOfIt() throws {
    let watcher = try sandbox.connect()
    try watcher.request(["watch": ""])
    let tracer = try trace(["-e", "trace=pwrite64,fsync,fdatasync,sendto"])
    for count in 1...20 {
      try sandbox.connect().pipeline(
        Array(repeating: ["action": "todo.add", "text": "x"], count: count))
    }
    try sandbox.get("/filter").string.map { #expect($0 == "all") }
    try tracer.stop()
    var (isSynced, syncs, replies) = (true, 0, 0)
    for call in tracer.lines {
      if call.contains("vigil.db-wal>") {
        isSynced = !call.hasPrefix("pwrite")
        if isSynced { syncs += 1 }
      } else if call.hasPrefix("sendto"), !call.contains("value") {
        if call.contains("ok") { replies += 1 }
        #expect(isSynced && syncs >= replies, "\(call)")
      }
    }
    #expect(replies >= 20 && syncs < 60)
  }

  @Test func killingItAtRandomLosesNothing() throws {
    let desktop = try Desktop(sandbox)
    // Drawing hundreds of notifications would make dunst the slow part.
    try sandbox.run(["dunstctl", "set-paused", "true"])
    var (random, acknowledged, lastRev) = (Seeded(1), 0, 0)
    let rounds = scale(1000, short: 40)
    func pair(_ number: Int) -> JSON {
      [
        "batch": [
          ["action": "todo.add", "text": "\(number)"],
          ["action": "entry.add", "text": "\(number)"],
        ],
        "once": "\(number)",
      ]
    }
    for round in 0..<rounds {
      let connection = try sandbox.connect()
      // Fewer alerts must wait than the 64 that are kept.
      if round % 200 == 199 {
        try eventually { try connection.query("health")["notifications"]["waiting"] == 0 }
      }
      if round % 4 == 0 {
        try connection.request([
          "action": "start", "timer": "alert\(round)", "goal": 1, "at": (Instant.now + -9).json,
        ])
      }
      let (id, delay) = (try sandbox.daemon.id, UInt32(random.number(below: 8000)))
      try Thread.detach {
        usleep(delay)
        kill(id, SIGKILL)
      }
      var last: JSON?
      while let reply = try? connection.request(pair(acknowledged)) {
        (acknowledged, lastRev, last) = (acknowledged + 1, try Int(json: reply["rev"]), reply)
      }
      try sandbox.daemon.wait()
      try sandbox.start()
      let latest = ["todo.update", "entry.update"].map {
        (try? sandbox.send(["action": $0.json, "id": "last"]))?["result"]["number"].int ?? 0
      }
      try #require(
        try sandbox.rev >= lastRev && latest[0] == latest[1]
          && (acknowledged...acknowledged + 1).contains(latest[0]))
      if let last { #expect(try sandbox.send(pair(acknowledged - 1)) == last) }
    }
    let texts =
      try sandbox.get("/todos").object?.values.map { Int($0["text"].string ?? "") ?? -1 }.sorted()
      ?? []
    #expect(texts == Array(0..<texts.count) && texts.count >= acknowledged)
    let alerts = try desktop.settled()
    #expect(
      stride(from: 0, to: rounds, by: 4).allSatisfy { round in
        alerts.contains { $0.contains("'alert\(round):") }
      })
    print(
      "\(rounds) kills: \(acknowledged) batches acknowledged, \(rounds / 4) alerts, \(alerts.count - rounds / 4) repeated"
    )
  }

  @Test(arguments: [("pwrite64", "ENOSPC"), ("pwrite64", "EIO"), ("fsync,fdatasync", "EIO")])
  func eachWriteAndSyncFailingChangesNothing(call: String, error: String) throws {
    let request: JSON = [
      "batch": [
        ["action": "toggle"],
        ["action": "todo.add", "text": String(repeating: "x", count: 9000).json],
      ]
    ]
    for nth in 1... {
      try sandbox.send(["action": "entry.add", "text": "before"])
      let before = try sandbox.send(["get": ""])
      let tracer = try trace([
        "-e", "trace=\(call)", "-e", "inject=\(call):error=\(error):when=\(nth)",
      ])
      let refusal = try sandbox.refusal(request)
      try tracer.stop()
      guard let refusal else { return #expect(nth > 1 && !tracer.output.contains("INJECTED")) }
      #expect(try refusal.code == .storage && sandbox.send(["get": ""]) == before)
      if nth % 2 == 1 { try sandbox.restart(SIGKILL) }
      try #require(try sandbox.send(["get": ""]) == before)
    }
  }

  @Test func anAlertThatCouldNotBeStoredComesWhenTheFaultClears() throws {
    try sandbox.send(["action": "start", "goal": 3])
    let tracer = try trace(["-e", "trace=pwrite64", "-e", "inject=pwrite64:error=ENOSPC"])
    try eventually { try sandbox.daemon.errors.contains("full") }
    try tracer.stop()
    try eventually { try sandbox.get("/timers/fast/goalReached") == true }
  }

  @Test func aLongMixedRunLevelsOff() throws {
    var (random, samples) = (Seeded(2), [(memory: Int, descriptors: Int, bytes: Int)]())
    let rounds = scale(1000, short: 40)
    for round in 1...rounds {
      let connection = try sandbox.connect()
      let actions = (0..<999).map { index -> JSON in
        index % 50 == 0
          ? ["action": "undo"]
          : Workload.action(&random).with("once", index % 3 == 0 ? "\(round) \(index)" : nil)
      }
      try connection.pipeline(actions + [["action": "wipe", "confirm": true]])
      guard round == rounds * 3 / 4 - 5 || round == rounds else { continue }
      samples.append(
        try (
          sandbox.daemon.figure("VmRSS"), sandbox.daemon.descriptorCount,
          Files.status(sandbox.database)?.size ?? 0
        ))
    }
    print("\(rounds * 1000) actions: \(samples)")
    #expect(
      samples[1].memory < samples[0].memory + 4096
        && samples[1].descriptors <= samples[0].descriptors + 1
        && samples[1].bytes < 16 << 20)
    #expect(
      try (2000...2500).contains(sandbox.ctl("log", "--all", "--json").json.array?.count ?? 0))
  }
}
