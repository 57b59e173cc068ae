import Client
import Core
import Harness
import Posix

/// Shows that a bar is answered during each kind of large change, in a store of 100,000 to-dos.
func measureWaitingForLargeChanges() throws {
  let ours = try slowestReplies(in: [Sandbox(), Sandbox()])
  let earlier = try slowestReplies(in: [.release2(), .release2()])
  let limit = 0.05
  for (own, release2) in zip(ours, earlier) {
    try compare(
      "The slowest status or snapshot while \(own.work)", own.seconds, release2: release2.seconds,
      limit: limit / release2.seconds)
  }
}

/// The two machines sync. Each has a watcher of everything and a hook, which are owed every change.
private func slowestReplies(in machines: [Sandbox]) throws -> [(work: String, seconds: Double)] {
  let laptop = machines[0]
  let desktop = machines[1]
  let target = laptop.root + "/Sync"
  try laptop.write(Workload.todoText(lines: manyTodos), to: "todo.txt")
  try desktop.write(try laptop.setUpSync(at: target), to: "code")
  // So the desktop merges when it is told to, and not while the laptop is measured.
  try desktop.configure("[sync]\nauto = no\n")
  let watchers = try machines.map { machine in
    try machine.hook("undo", "cat >/dev/null")
    return try machine.spawn(["sh", "-c", "ctl watch >/dev/null"])
  }
  defer { withExtendedLifetime(watchers) {} }

  var results: [(work: String, seconds: Double)] = []
  func measure(_ work: String, on machine: Sandbox, _ command: String) throws {
    let child = try machine.spawn(["sh", "-ec", command + "; ctl sync now"])
    results.append((work, try slowestReply(of: machine, until: child)))
  }
  for (work, command) in largeChanges {
    try measure(work, on: laptop, command)
  }
  try measure("joining", on: desktop, "ctl sync join \(target) <code")
  try laptop.shell("ctl redo; ctl sync now")
  try measure("merging", on: desktop, "true")
  try measure("purging", on: laptop, "ctl send purge confirm=true")
  return results
}

/// Asks for the status and begins a watch every millisecond, as a very eager bar would, until `work`
/// has ended.
func slowestReply(of sandbox: Sandbox, until work: Child) throws -> Double {
  let status: JSON = ["query": "status"]
  let watch: JSON = ["watch": "/timers/fast"]
  var slowest: Double = 0
  while !work.hasExited {
    for request in [status, watch] {
      let time = try seconds { try LineClient(sandbox.socket).call(request.line) }
      slowest = max(slowest, time)
    }
    Thread.sleep(for: .milliseconds(1))
  }
  guard try work.wait() == 0 else { throw HarnessError("The work failed: \(work.errors)") }
  return slowest
}
