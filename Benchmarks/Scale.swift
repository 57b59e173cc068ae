import Client
import Core
import Glibc
import Harness
import Host
import Posix

func measureLargeStores() throws {
  let (large, empty) = try (Sandbox(), Sandbox())
  func compareStores(_ work: String, _ request: @escaping (_ number: Int) -> [UInt8]) throws {
    let clients = try [large, empty].map { try LineClient($0.socket) }
    let firsts = try [large, empty].map {
      try Int(
        json: $0.connect().query("todos", ["filter": "active", "limit": 1]).array?.first?["number"]
          ?? 0)
    }
    var counts = [0, 0]
    let times = try medians(
      rounds: 10, each: 100,
      (0..<2).map { store in
        {
          try clients[store].call(request(firsts[store] + counts[store]))
          counts[store] += 1
        }
      })
    try compare(work, times[0], "an empty store", times[1], limit: 1.5)
  }
  try Workload.fill(large, fasts: 0, todos: 100_000, entries: 0)
  try compareStores("Adding a to-do to 100,000") { _ in addTodo }
  try compareStores("Completing one of 100,000") {
    (["action": "todo.update", "id": $0.json, "completed": true] as JSON).line
  }
  try Workload.fill(large, fasts: 40_000, todos: 0, entries: 100_000)
  try compareStores("One action among 240,000 records") { _ in addTodo }
}

func measureIdle() throws {
  let sandbox = try Sandbox()
  let watcher = try sandbox.connect()
  try watcher.request(["watch": "/timers/tea/goalReached"])
  let lateness = try (1...5).map { _ -> Double in
    let start = try Instant(
      json: sandbox.send(["action": "start", "timer": "tea", "goal": 1])["result"]["start"])
    while try watcher.receive()["cause"] != "goalReached" {}
    let now = SystemClock.wall.now
    return Double(now.seconds - start.seconds - 1) + Double(now.nanoseconds) / 1e9
  }
  try report("From a goal's time to its event, worst of five", lateness.max() ?? 0, limit: 0.1)

  let idle = try Sandbox()
  try idle.send(["action": "start"])
  let daemon = try idle.daemon
  sleep(1)
  let before = try daemon.figure("voluntary_ctxt_switches")
  sleep(30)
  try report(
    "Wake-ups in 30 s with a fast running",
    Double(daemon.figure("voluntary_ctxt_switches") - before + daemon.figure("Threads") - 1),
    limit: 0, unit: \.figure)
  try report(
    "Resident with a fast running", Double(daemon.figure("VmRSS")), limit: 18e6 / 1024,
    unit: \.asMemory)
}

func measureYears() throws {
  let stores = try [10, 100].map { (years: $0, sandbox: try Sandbox()) }
  func row(
    _ name: String, limit: Double, unit: (Double) -> String = { $0.asTime },
    _ measure: (Sandbox) throws -> Double
  )
    throws
  {
    let samples = try (1...5).map { _ in try stores.map { try measure($0.sandbox) } }
    let (ten, hundred) = (samples.map { $0[0] }.sorted()[2], samples.map { $0[1] }.sorted()[2])
    try report("Ten years: " + name, ten, limit: limit, unit: unit)
    try compare("A hundred years: " + name, hundred, "ten years", ten, limit: 12, unit: unit)
  }
  for (years, sandbox) in stores {
    try sandbox.write(Workload.csv(fasts: years * 365), to: "fasts.csv")
  }
  try row("importing the fasts", limit: 1) { sandbox in
    try sandbox.daemon.stop()
    try sandbox.run(["rm", "-r", sandbox.data])
    try sandbox.start()
    return try sandbox.time("ctl import fasts.csv", runs: 1)
  }
  for command in ["ctl history", "ctl history --json", "ctl stats"] {
    try row("`\(command)`", limit: 0.05) { try $0.time(command, runs: 3) }
  }
  for (years, sandbox) in stores {
    try Workload.fill(sandbox, fasts: 0, todos: years * 1000, entries: years * 1000)
  }
  try row("from launch to an answer", limit: 0.3) { sandbox in
    try sandbox.daemon.stop()
    return try seconds { try sandbox.start() }
  }
  try row("resident", limit: 50e6 / 1024, unit: \.asMemory) {
    try Double($0.daemon.figure("VmRSS"))
  }
}

extension Sandbox {
  fileprivate func time(_ command: String, runs: Int) throws -> Double {
    try run(["hyperfine", "-N", "--runs", String(runs), "--export-json", "times", command])
    return try Double(
      json: JSON(parsing: read("times"))["results"].array?.first?["median"] ?? .null)
  }
}
