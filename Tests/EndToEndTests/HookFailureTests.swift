import Core
import Harness
import Posix
import Testing

/// Hooks that hang, flood or crash.
struct HookFailureTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.hook("todo.add.d/slow", "until [ -e release ]; do sleep 0.05; done")
    try sandbox.hook("todo.add.d/flood", "exec yes")
    try sandbox.hook("todo.add.d/crash", "echo oh no >&2; kill -SEGV $$")
  }

  @Test func badHooksHoldUpNeitherClientsNorOtherHooks() throws {
    try sandbox.hook("start", "touch started")
    try setOffTheBadHooks()

    try sandbox.send(["action": "start"])

    try eventually { Files.exists(sandbox.root + "/started") }
    try releaseTheSlowHook()
  }

  @Test func doctorSaysHowEachFailed() throws {
    try setOffTheBadHooks()
    try eventually(equals: 2) { try sandbox.health["hookFailures"].array?.count }

    let report = try sandbox.ctl("doctor", status: 1).output

    #expect(report.contains("signal 11. It said: oh no"))
    #expect(report.contains("more than 1 MiB"))
    try releaseTheSlowHook()
  }

  @Test func badHooksLeaveNoProcessOrDescriptorBehind() throws {
    // Two descriptors are opened once and may stay: SQLite's for the first backup, and the event
    // loop's timer for the first hook's time limit. So both of those come before the count.
    try sandbox.hook("tag.add", "touch ran")
    try sandbox.send(["action": "tag.add", "name": "first"])
    try eventually { Files.exists(sandbox.root + "/ran") }
    try waitForHooksToEnd()
    try eventually { try !sandbox.health["database"]["lastBackup"].isNull }
    try eventually(equals: 1) { try sandbox.daemon.figure("Threads") }
    let descriptorsBefore = try sandbox.descriptorCountWithOneClient()

    try setOffTheBadHooks()
    try releaseTheSlowHook()

    try eventually { try sandbox.descriptorCountWithOneClient() <= descriptorsBefore }
  }

  /// Makes more changes than one hook may work on at a time, each larger than a pipe holds.
  private func setOffTheBadHooks() throws {
    let longText = String(repeating: "x", count: 100_000)
    for _ in 1...12 {
      try sandbox.send(["action": "todo.add", "text": longText.json])
    }
  }

  private func releaseTheSlowHook() throws {
    try sandbox.write("", to: "release")
    try waitForHooksToEnd()
  }

  private func waitForHooksToEnd() throws {
    let daemonID = try sandbox.daemon.id
    let listChildren = "grep -ls '^PPid:.\(daemonID)$' /proc/[0-9]*/status || :"
    try eventually(equals: []) { try sandbox.shell(listChildren).lines }
  }
}
