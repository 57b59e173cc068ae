import Core
import Harness
import Testing

/// The actions that the daemon sends itself do not exist for a client.
struct OwnActionTests {
  private static let ownActions: [JSON] = [
    ["action": "goalReached", "timer": "fast"],
    ["action": "snoozeEnded", "timer": "fast"],
    ["action": "goalNear"],
    ["action": "windowClosed"],
    ["action": "wake", "seconds": 60],
    ["action": "timer.extend", "timer": "fast"],
    ["action": "timer.reopen", "timer": "fast"],
    ["action": "todo.due"],
    ["action": "todo.later"],
    ["action": "notice.shown"],
    ["action": "notice.closed"],
    ["action": "notice.lost"],
    ["action": "setSharingStatus"],
    ["action": "weather.updated"],
    ["action": "weather.failed"],
    ["action": "cloud.due"],
    ["action": "cloud.stored", "changes": 0],
    ["action": "cloud.restored"],
    ["action": "cloud.failed", "error": "no"],
    ["action": "configure"],
    ["action": "zoneChanged"],
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.send(["action": "start"])
  }

  @Test func aClientCannotSendThem() throws {
    for action in Self.ownActions {
      let name = try #require(action["action"].string)
      let refusal = try sandbox.sendRefused(action)
      #expect(refusal.code == .unknownAction, "\(name)")
      #expect(refusal.message.hasPrefix("There is no action \"\(name)\"."))
    }
    let rev = try sandbox.rev
    #expect(rev == 1)
  }

  @Test func aClientCannotSendThemInABatch() throws {
    for action in Self.ownActions {
      let refusal = try sandbox.sendRefused(["batch": [["action": "toggle"], action]])
      #expect(refusal.code == .unknownAction, "\(action)")
      #expect(refusal.index == 1, "\(action)")
    }
    let rev = try sandbox.rev
    #expect(rev == 1)
  }

  @Test func aHookCannotAnswerWithOne() throws {
    let goalBefore = try sandbox.get("/timers/fast/goal")
    try sandbox.hook("todo.add", #"echo '{"action":"timer.extend","timer":"fast"}'"#)

    try sandbox.send(["action": "todo.add", "text": "x"])

    try eventually(contains: #"There is no action "timer.extend"."#) {
      try sandbox.ctl("doctor", status: 1).output
    }
    let goal = try sandbox.get("/timers/fast/goal")
    #expect(goal == goalBefore)
  }
}
