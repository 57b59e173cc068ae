import Client
import Core
import Glibc
import Harness
import Posix
import Testing

/// What the daemon asks of the disk, as `strace` sees it, and what it does when the disk fails.
struct DiskTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aSyncComesBetweenEachWriteAndAnyoneHearingOfIt() throws {
    let burstCount = 20
    let watcher = try sandbox.connect()
    try watcher.request(["watch": ""])
    let tracer = try trace(["-e", "trace=pwrite64,fsync,fdatasync,sendto"])
    let addTodo: JSON = ["action": "todo.add", "text": "x"]
    for size in 1...burstCount {
      try sandbox.connect().pipeline(Array(repeating: addTodo, count: size))
    }
    // Once this is answered, everything before it has been traced.
    let filter = try sandbox.get("/filter")
    #expect(filter == "all")
    try tracer.stop()

    var isSynced = true
    var syncCount = 0
    var replyCount = 0
    for call in tracer.lines {
      let isOnLog = call.contains("vigil.db-wal>")
      // Only the answer to a read has a value.
      let tellsOfChange = call.hasPrefix("sendto") && !call.contains("value")
      if isOnLog, call.hasPrefix("pwrite") {
        isSynced = false
      } else if isOnLog {
        isSynced = true
        syncCount += 1
      } else if tellsOfChange {
        if call.contains("ok") { replyCount += 1 }
        #expect(isSynced, "\(call)")
        #expect(syncCount >= replyCount, "\(call)")
      }
    }
    #expect(replyCount >= burstCount)
    #expect(syncCount < 3 * burstCount, "Actions that arrive together share a sync.")
  }

  /// Fails the first such call that a change makes, then the second, and so on to its last.
  @Test(arguments: [("pwrite64", "ENOSPC"), ("pwrite64", "EIO"), ("fsync,fdatasync", "EIO")])
  func eachWriteAndSyncFailingChangesNothing(call: String, error: String) throws {
    let severalPages = String(repeating: "x", count: 9000)
    let change: JSON = [
      "batch": [["action": "toggle"], ["action": "todo.add", "text": severalPages.json]]
    ]
    for failingCall in 1... {
      try sandbox.send(["action": "entry.add", "text": "before"])
      let before = try sandbox.send(["get": ""])
      let fault = "inject=\(call):error=\(error):when=\(failingCall)"
      let tracer = try trace(["-e", "trace=\(call)", "-e", fault])
      let refusal = try sandbox.refusal(change)
      try tracer.stop()

      guard let refusal else {
        #expect(failingCall > 1, "No call was made to fail.")
        #expect(!tracer.output.contains("INJECTED"), "The change was accepted despite a fault.")
        return
      }
      #expect(refusal.code == .storage)
      let afterRefusal = try sandbox.send(["get": ""])
      try #require(afterRefusal == before)

      // Every other time, the daemon has to carry on without the help of a restart.
      if failingCall.isMultiple(of: 2) { continue }
      try sandbox.restart(SIGKILL)
      let afterCrash = try sandbox.send(["get": ""])
      try #require(afterCrash == before)
    }
  }

  @Test func aRefusedChangeStaysGoneWhileTheDatabaseIsBeingRead() throws {
    try sandbox.send(["action": "entry.add", "text": "before"])
    let before = try sandbox.send(["get": ""])
    let (input, commands) = try Descriptor.pipe()
    let reader = try sandbox.spawn(["sqlite3", "-readonly", sandbox.database], input: input)
    try commands.write(Array("BEGIN; SELECT 'reading' FROM records LIMIT 1;\n".utf8))
    try eventually(contains: "reading") { reader.output }

    let syncs = "fsync,fdatasync"
    let tracer = try trace(["-e", "trace=\(syncs)", "-e", "inject=\(syncs):error=EIO:when=1"])
    let refusal = try sandbox.sendRefused(["action": "todo.add", "text": "refused"])
    #expect(refusal.code == .storage)
    try tracer.stop()

    // With no connection left, the next one reads the journal anew, as after a crash of all.
    try sandbox.daemon.stop(SIGKILL)
    try reader.stop(SIGKILL)
    withExtendedLifetime(commands) {}
    try sandbox.start()
    let afterCrash = try sandbox.send(["get": ""])
    #expect(afterCrash == before)
  }

  @Test func anAlertThatCouldNotBeStoredComesWhenTheFaultClears() throws {
    try sandbox.send(["action": "start", "goal": 3])
    let tracer = try trace(["-e", "trace=pwrite64", "-e", "inject=pwrite64:error=ENOSPC"])
    try eventually(contains: "full") { try sandbox.daemon.errors }
    try tracer.stop()
    try sandbox.waitFor("/timers/fast/goalReached", toBe: true)
  }

  @Test func settingsThatCouldNotBeStoredDoNotOutweighNewerOnes() throws {
    let tracer = try trace(["-e", "trace=pwrite64", "-e", "inject=pwrite64:error=ENOSPC"])
    try sandbox.configure("[fast]\ngoal = 18h")
    try eventually(contains: "Nothing was changed") { try sandbox.daemon.errors }
    try tracer.stop()
    try sandbox.configure("[fast]\ngoal = 20h")

    // Whatever still waits to be stored is tried again before a client's change.
    try sandbox.send(["action": "entry.add", "text": "x"])
    let goal = try sandbox.get("/timers/fast/goal")
    #expect(goal.int == 20 * Length.hour)
  }

  /// Follows the loop's thread alone, so that a backup's calls are not counted.
  private func trace(_ options: [String]) throws -> Child {
    let daemonID = String(try sandbox.daemon.id)
    let tracer = try sandbox.spawn(["strace", "-p", daemonID, "-y", "-o", "/dev/stdout"] + options)
    try eventually(contains: "attached") { tracer.errors }
    return tracer
  }
}
