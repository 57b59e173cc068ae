import Core
import Glibc
import Harness
import Testing

/// The fast on a phone, through a real ntfy server.
@Suite(.needsNtfy)
struct PhoneTests {
  private static let hour = Length.hour

  let sandbox: Sandbox
  let ntfy: Ntfy
  let app: PhoneApp

  init() throws {
    sandbox = try Sandbox()
    ntfy = try Ntfy(sandbox)
    try ntfy.start(["--cache-file", "cache.db"])
    app = try PhoneApp(pairing: sandbox, through: ntfy.url)
  }

  @Test func theAlertComesAndFinishCountsWhileTheDaemonIsStopped() throws {
    try sandbox.ctl("start", "3s")
    // It is stopped at once, as when the machine is shut down.
    try sandbox.daemon.stop()
    #expect(try String(json: app.card["message"]).hasPrefix("Fasting since"))

    try eventually(seconds: 60) { try app.shown["goal"] != nil }
    let tapped = try app.tap("Finish", on: app.shown["goal"])
    try eventually { try sandbox.run(["date", "+%s"]).json.int ?? 0 > tapped.seconds + 1 }
    try sandbox.start()

    try eventually(equals: [tapped.json]) { try sandbox.records("/history").map { $0["end"] } }
    try eventually { try app.shown["goal"] == nil }
    #expect(try app.received.count { $0["title"] == "Fasting goal reached" } == 1)
  }

  @Test func theAlertFollowsTheFastWithNoCommand() throws {
    try sandbox.ctl("start")
    try expectAlert(afterHours: 16)
    try sandbox.ctl("adjust", "18h")
    try expectAlert(afterHours: 18)
    try sandbox.ctl("stop")
    try eventually(equals: []) { try app.dueTimes }
    try sandbox.ctl("undo")
    try expectAlert(afterHours: 18)
    try sandbox.ctl("cancel")
    try eventually(equals: []) { try app.dueTimes }
  }

  @Test func manyQuickChangesLeaveOneAlert() throws {
    try sandbox.ctl("start")
    try sandbox.shell(
      "for goal in $(seq 17 40); do ctl adjust ${goal}h & done; wait; ctl adjust 72h")
    try sandbox.ctl("phone", "check")
    try expectAlert(afterHours: 72)
  }

  @Test func aGoalOverThreeDaysAheadIsScheduledWhenItComesInRange() throws {
    try sandbox.send(["action": "start", "goal": (Tap.delay + 4).json])
    try eventually(equals: 1) { try app.waiting.count }
    #expect(try sandbox.get("/phone/status") == "ready")
  }

  @Test func unpairingWithdrawsEverythingAndErasesTheTopics() throws {
    try sandbox.ctl("start")
    try expectAlert(afterHours: 16)

    try sandbox.ctl("phone", "off")

    #expect(try app.waiting == [])
    #expect(try app.shown.isEmpty)
    #expect(try sandbox.get("/phone") == ["status": "unset"])
    #expect(try sandbox.run(["ls", sandbox.data + "/phone"]).output == "")
  }

  @Test func unpairingFetchesTheLastTap() throws {
    try app.tap("Start")
    #expect(try sandbox.ctl("phone", "off").output.contains("Start   applied"))
    #expect(try sandbox.get("/timers/fast/phase") == "running")
  }

  @Test func aStoreThatKnowsNothingOfThePairingWithdrawsItsAlert() throws {
    try sandbox.ctl("start")
    try expectAlert(afterHours: 16)
    try sandbox.daemon.stop()
    try sandbox.run(["vigild", "--new"])

    try sandbox.start()

    try eventually(equals: "") { try sandbox.run(["ls", sandbox.data + "/phone"]).output }
    #expect(try app.waiting == [])
  }

  @Test func aChangeMadeOfflineArrivesByItself() throws {
    try ntfy.stop()
    try sandbox.ctl("start")
    try sandbox.waitFor("/phone/problem", toBe: "unreachable")
    try sandbox.restart(SIGKILL)

    try ntfy.start()

    try expectAlert(afterHours: 16)
    try sandbox.waitFor("/phone/status", toBe: "ready")
  }

  @Test func aCheckPutsBackWhatTheServerHasLost() throws {
    try sandbox.ctl("start")
    try sandbox.ctl("phone", "check")
    try ntfy.stop()
    try ntfy.start()

    try sandbox.ctl("phone", "check")

    #expect(try app.waiting.count == 1)
    #expect(try app.shown["card"] != nil)
  }

  @Test func aWeekendOfTapsCountsOnce() throws {
    try sandbox.daemon.stop()
    let hoursAgo: KeyValuePairs = [
      "Start": 60, "Start": 60, "Finish": 43, "Start": 36, "Finish": 19, "Finish": 18,
    ]
    let times = try hoursAgo.map { try app.tap($0.key, secondsAgo: $0.value * Self.hour).json }

    for _ in 0..<2 {
      try sandbox.restart(SIGKILL)
      try sandbox.ctl("phone", "check")
    }

    let fasts = try sandbox.records("/history").map { [$0["start"], $0["end"]] }
    #expect(fasts.count == 2)
    #expect(fasts.contains([times[0], times[2]]))
    #expect(fasts.contains([times[3], times[4]]))
    let report = try sandbox.ctl("phone").output
    #expect(report.contains("Start   not applied: it was a double tap"))
    #expect(report.contains("Finish  not applied: no fast was running"))
  }

  @Test func aTapOnAFastThatWasCancelledSinceIsShown() throws {
    try sandbox.daemon.stop()
    try app.tap("Finish", secondsAgo: Self.hour)
    try ntfy.stop()
    try sandbox.start()
    try sandbox.shell("ctl start --at '2h ago'; ctl cancel")
    try ntfy.start(["--cache-file", "cache.db"])

    let report = try sandbox.ctl("phone", "check").output

    #expect(report.contains("not applied: that fast was corrected or discarded after it"))
    #expect(report.contains("ctl history add START"))
  }

  @Test func aNewGoalDoesNotVoidAFinish() throws {
    try sandbox.send(["action": "start", "at": .secondsAgo(17 * Self.hour)])
    try sandbox.ctl("phone", "check")
    let tapped = try app.tap("Finish", secondsAgo: Self.hour / 2)
    try sandbox.ctl("goal", "18h")

    try sandbox.ctl("phone", "check")

    let fasts = try sandbox.records("/history").map { [$0["end"], $0["goal"]] }
    #expect(fasts == [[tapped.json, (16 * Self.hour).json]])
  }

  @Test func aPhoneThatWasOfflineAtTheGoalGetsTheAlertWithBothButtons() throws {
    try sandbox.ctl("start", "3s")
    try sandbox.ctl("phone", "check")
    let card = try app.card
    #expect(card["title"] == "Fasting, 3s goal")
    try eventually(seconds: 60) { try app.shown["goal"] != nil }

    let alert = try #require(try app.received(since: card).first)

    #expect(alert["title"] == "Fasting goal reached")
    #expect(alert["actions"].array?.map { $0["label"] } == ["Start", "Finish"])
  }

  @Test func aTapIsAUsersAction() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.hook("start", "cat > \(sandbox.root)/heard")
    try sandbox.restart()
    let bar = try sandbox.spawn(["ctl", "bar", "--template", "{phase}"])
    try eventually(contains: "idle") { bar.output }

    try app.tap("Start")
    try sandbox.ctl("phone", "check")

    try eventually(contains: "Started on the phone") { desktop.shown.first }
    try eventually(contains: "running") { bar.output }
    try eventually(contains: #""action":"phone.start""#) { try sandbox.read("heard") }
    #expect(try sandbox.ctl("undo").output == "Took back: started the fast on the phone.\n")
    #expect(try sandbox.ctl("phone", "check").output.contains("applied, and then undone"))
    #expect(try sandbox.get("/timers/fast/phase") == "idle")
    #expect(try app.waiting == [])
    try sandbox.ctl("redo")
    #expect(try !sandbox.ctl("phone").output.contains("undone"))
  }

  @Test func aTapIsFetchedWithNoCommand() throws {
    try app.tap("Start")
    try eventually(equals: "running", seconds: 90) { try sandbox.get("/timers/fast/phase") }
  }

  @Test func nothingElseOnTheTopicsCounts() throws {
    let taps = try String(json: app.button("Start")["url"])
    try sandbox.shell(
      """
      head -c 4000 /dev/zero | tr '\\0' x > large
      for topic in \(taps) \(app.subscription); do
        curl -sf -H 'Tags: vigil-tap' -H 'Delay: 3d' -d @large "$topic?n=[1-700]" > /dev/null
        curl -sf -H 'Tags: vigil-tap' -H 'Delay: 3d' -d '{"action":"wipe","confirm":true}' "$topic"
        curl -sf -d start "$topic"
      done
      curl -sf -H 'Tags: vigil-tap' -H 'Delay: 3d' -d finish \(app.subscription)
      """)
    let tapped = try app.tap("Start")

    let report = try sandbox.ctl("phone", "check", "--json").json

    #expect(report["taps"] == [["button": "start", "at": tapped.json, "outcome": "applied"]])
  }

  @Test func noTextOfTheUsersIsSentAndNoTopicIsKeptInTheOpen() throws {
    try sandbox.shell(
      """
      ctl todo add secret; ctl journal add secret; ctl timer secret 1h
      ctl start; ctl phone check; ctl stop --note secret; ctl phone check
      """)
    #expect(try !app.received.description.contains("secret"))

    let topics = [app.subscription, try String(json: app.button("Start")["url"])]
    try ntfy.stop()
    try sandbox.ctl("phone", "check", status: 1)
    let open = try sandbox.shell(
      """
      ctl get; ctl export; ctl log --all --json; ctl phone --json; ctl doctor || true
      cat \(sandbox.database)* \(sandbox.data)/backups/*
      """)
    for topic in topics {
      let name = try #require(topic.split(separator: "-").last)
      #expect(try !(open.output + sandbox.daemon.errors).contains(name))
    }
    #expect(try sandbox.shell("stat -c %a \(sandbox.data)/phone/*").output == "600\n")
  }

  @Test func theReminderWaitsOnTheServerAndItsButtonStartsTheFast() throws {
    let time = try sandbox.run(["date", "-d", "+2 hours", "+%H:%M"]).output
    try sandbox.configure("[reminders]\nstart = \(time)")
    try eventually(equals: 1) { try app.waiting.count }

    try app.tap("Start", on: app.waiting[0])
    try sandbox.ctl("phone", "check")

    #expect(try app.waiting.map { $0["title"] } == ["Fasting goal reached"])
  }

  @Test func settingUpAgainKeepsTheTopic() throws {
    #expect(try PhoneApp(pairing: sandbox, through: ntfy.url).subscription == app.subscription)
  }

  @Test func anotherServerTakesOverTheAlert() throws {
    try sandbox.ctl("start")
    try expectAlert(afterHours: 16)
    let other = try Ntfy(sandbox)
    try other.start()

    let newApp = try PhoneApp(pairing: sandbox, through: other.url)

    #expect(try newApp.waiting.count == 1)
    try eventually(equals: []) { try app.waiting }
    try other.stop()
  }

  @Test func theQRCodeHoldsTheLink() throws {
    let output = try sandbox.ctl("phone", "link").lines
    #expect(output.contains { $0.hasPrefix("The server will see") })

    let scanned = try sandbox.scanQRCode(in: output)
    #expect(scanned == [app.subscription.replacing("http:", with: "ntfy:") + "?secure=false"])
  }

  /// Waits until the only waiting message is due at the goal. A delay is counted from its arrival.
  private func expectAlert(afterHours hours: Int, line: Int = #line) throws {
    let goalAt = try Instant(json: sandbox.get("/timers/fast/start")) + hours * Self.hour
    try eventually(equals: [true], seconds: 90, line: line) {
      try app.dueTimes.map { (0...10).contains($0 - goalAt) }
    }
  }
}
