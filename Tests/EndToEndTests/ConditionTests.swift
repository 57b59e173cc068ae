import Core
import Glibc
import Harness
import Testing

/// `once` makes a retry safe, and `ifRev` makes an update safe.
struct ConditionTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func aRetryAfterACrashGetsTheFirstReply() throws {
    let first = try sandbox.send(["action": "begin", "once": "k"])
    try sandbox.restart(SIGKILL)

    // The action has another of its names, other arguments and a stale ifRev.
    let retry = try sandbox.send(["action": "start", "goal": "1h", "once": "k", "ifRev": 0])

    #expect(retry == first)
    let rev = try sandbox.rev
    #expect(rev == 1)
  }

  @Test func aOnceKeyOfAnotherActionIsAConflict() throws {
    try sandbox.send(["action": "begin", "once": "k"])
    try sandbox.restart(SIGKILL)
    let refusal = try sandbox.sendRefused(["action": "finish", "once": "k"])
    #expect(refusal.code == .conflict)
  }

  @Test func anEmptyOnceKeyIsRefused() throws {
    let refusal = try sandbox.sendRefused(["action": "start", "once": ""])
    #expect(refusal.code == .badRequest)
  }

  @Test func aStaleIfRevIsAConflict() throws {
    try sandbox.send(["action": "todo.add", "text": "a"])
    try sandbox.send(["action": "todo.add", "text": "b"])
    let refusal = try sandbox.sendRefused(["action": "start", "ifRev": 1])
    #expect(refusal.code == .conflict)
  }

  @Test func compareAndSetLosesNoUpdate() throws {
    let counter = try sandbox.send(["action": "todo.add", "text": "0"])["result"]
    let path = "/todos/\(try String(json: counter["id"]))"
    // The entry moves the revision on, so only ifPath lets any update through.
    let countFiveTimes = #"""
      increment() {
        reply=$(ctl send --json '{"get":"\#(path)/text"}')
        read -r rev count < <(jq -r '"\(.rev) \(.value)"' <<<"$reply")
        ctl send entry.add text=noise >/dev/null
        ctl send todo.update id=1 text=$((count + 1)) ifRev=$rev ifPath=\#(path)
      }
      for _ in 1 2 3 4 5; do
        until increment; do :; done
      done
      """#

    let clients = try (1...3).map { _ in try sandbox.spawn(["bash", "-c", countFiveTimes]) }
    for client in clients {
      let status = try client.wait()
      #expect(status == 0, "\(client.errors)")
    }

    let count = try sandbox.get(path + "/text")
    #expect(count == "15")
  }
}
