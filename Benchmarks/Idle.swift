import Client
import Core
import Harness
import Posix

/// Shows that the daemon wakes on time for a goal, and not at all before it.
func measureIdle() throws {
  let lateness = try worstLateness(ofGoalsIn: Sandbox())
  try report("From a goal's time to its event, worst of five", lateness, limit: 0.1)
  try measureWaiting()
}

/// The longest that a watcher waits past a goal's time for its event, of five goals.
func worstLateness(ofGoalsIn sandbox: Sandbox) throws -> Double {
  let goalSeconds = 1
  let watcher = try sandbox.connect()
  try watcher.request(["watch": "/timers/tea/goalReached"])

  var delays: [Double] = []
  for _ in 1...5 {
    let reply = try sandbox.send(["action": "start", "timer": "tea", "goal": goalSeconds.json])
    let goalTime = try Instant(json: reply["result"]["start"]).seconds + goalSeconds
    while try watcher.receive()["cause"] != "goalReached" {}
    let now = SystemClock.wall.now
    delays.append(Double(now.seconds - goalTime) + Double(now.nanoseconds) / 1e9)
  }
  return delays.max() ?? 0
}

private func measureWaiting() throws {
  let ours = try IdleCost(of: Sandbox())
  let earlier = try IdleCost(of: .release2())
  let wakeUps = "Wake-ups in 30 s with a fast running"
  try compare(wakeUps, ours.wakeUps, release2: earlier.wakeUps, limit: 1, unit: \.figure)
  try compare(
    "Memory of its own with a fast running", ours.kibibytes, release2: earlier.kibibytes,
    limit: kibibytes(megabytes: 4) / earlier.kibibytes, unit: \.asMemory)
}

/// What a daemon takes while a fast runs and nothing else happens.
private struct IdleCost {
  let wakeUps: Double
  let kibibytes: Double

  init(of sandbox: Sandbox) throws {
    try sandbox.send(["action": "start"])
    wakeUps = try countWakeUps(of: sandbox.daemon)
    kibibytes = Double(try sandbox.daemon.figure("RssAnon"))
  }
}

/// How often a daemon wakes in 30 seconds.
func countWakeUps(of daemon: Child) throws -> Double {
  // The first change makes a backup, which is not part of being idle.
  try sleep(seconds: 1)

  let switchesBefore = try daemon.figure("voluntary_ctxt_switches")
  try sleep(seconds: 30)
  let switches = try daemon.figure("voluntary_ctxt_switches") - switchesBefore
  // That figure is the main thread's alone, so any other thread counts as a wake-up.
  let otherThreads = try daemon.figure("Threads") - 1
  return Double(switches + otherThreads)
}

/// Blocks this thread, by waiting for no descriptor until the time is up.
private func sleep(seconds: Int) throws {
  _ = try Descriptor.wait([], milliseconds: seconds * 1000)
}
