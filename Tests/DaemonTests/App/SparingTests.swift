import Harness
import Testing

@testable import Core
@testable import Daemon

/// What a phone costs on the relay as days pass, with the real page and the real effects.
@Suite(.needsNode)
struct SparingTests {
  let group: SimulatedGroup
  let relay = MemoryRelay()
  let laptop: PairedMachine
  let page: SimulatedPage

  private var machine: SimulatedMachine { laptop.machine }

  init() throws {
    group = try SimulatedGroup()
    let machine = try SimulatedMachine("laptop", in: group, config: "[reminders]\nstart = 20:00")
    laptop = try PairedMachine(machine, relay: relay)
    page = SimulatedPage("page", in: try PageProcess(), relay: relay)
  }

  /// The fourth day is the first after the tables have expired.
  @Test func withFiveYearsEachOrdinaryDayUsesUnderSixtyMessages() async throws {
    try fillFiveYears()
    try await pair()

    for day in 1...4 {
      let before = relay.contents.usedQuota
      try await liveOneDay(day)
      #expect(relay.contents.usedQuota - before < 60, "day \(day)")
      if SimulatedMachine.isTraced { print("Day \(day):", relay.contents.usedQuota - before) }
    }
    #expect(machine.state.history.count == 5 * 365 + 3)
  }

  @Test func thePageSchedulesRemindersWhileTheLaptopIsAway() async throws {
    try await pair()

    pass(14 * Day.length)
    try page.order("round")

    let days = relay.waiting(in: page.alertTopic).map { ring in (ring.time - group.now) / Day.length
    }
    #expect(days == [0, 1, 2])
  }

  @Test func aReminderIsWithdrawnIfTheFastRunsOnToIt() async throws {
    try machine.send("start", ["goal": "1h"])
    try await pair()
    let reminder = try #require(
      relay.waiting(in: page.alertTopic).first { alert in alert.slot != "goal" })

    pass(reminder.time - group.now - Length.minute)
    try await work()
    try page.order("round")

    #expect(!relay.waiting(in: page.alertTopic).map(\.slot).contains(reminder.slot))
  }

  @Test func aRelayThatLosesEveryHeadIsSparedAndThenTriedAgain() async throws {
    try await pair()
    let before = relay.contents.usedQuota
    for _ in 0..<30 {
      relay.contents.messages.removeAll { message in message.slot == "head-0" }
      pass(20)
      try await work()
    }
    #expect(relay.contents.usedQuota - before <= 4)

    pass(Limit.loginPause)
    try await work()

    #expect(relay.contents.messages.contains { message in message.slot == "head-0" })
  }

  private func pass(_ seconds: Int) {
    group.now = group.now + seconds
    relay.contents.now = group.now
  }

  private func work() async throws {
    pass(0)
    try await laptop.work {
      try machine.fireAlarms()
    }
  }

  private func pair() async throws {
    try machine.send("app.pair", ["relay": MemoryRelay.url.json, "url": "app.example"])
    try await work()
    let link = try laptop.files.link(of: nil, in: machine.state)
    page.alertTopic = link.alerts.topic
    try page.order("pair", ["link": link.link.json])
    try page.order("round")
  }

  private func fillFiveYears() throws {
    var random = Seeded(5)
    let commands = (2...(5 * 365 + 1)).flatMap { daysAgo in
      let start = group.now - daysAgo * Day.length + 11 * Length.hour + random.number(below: 7200)
      let end = start + 15 * Length.hour + random.number(below: 10_000)
      let weight = 78 + Double(random.number(below: 30)) / 10
      return [
        Command("history.add", ["start": start.json, "end": end.json]),
        Command("measurement.add", ["kind": "weight", "value": weight.json, "at": end.json]),
      ]
    }
    let todos = (1...60).map { number in Command("todo.add", ["text": "Errand \(number)".json]) }
    try machine.send(ChangeRequest(.batch(commands + todos), from: .client, in: .vigil))
  }

  /// From 08:00 to 23:00 the laptop is on. No two changes are near enough to share a message.
  private func liveOneDay(_ day: Int) async throws {
    try laptop.launch(with: machine.state)
    for hour in 8..<23 {
      for order in phoneOrders(at: hour) {
        try page.order("send", order)
        try page.order("round")
        try await passTenMinutes()
      }
      if let command = deskCommand(at: hour, on: day) { try machine.sendUnlessRefused(command) }
      try await passTenMinutes()
      pass(Length.hour - group.now.seconds % Length.hour)
    }
    pass(9 * Length.hour)
  }

  private func passTenMinutes() async throws {
    for seconds in [20, 10 * Length.minute] {
      pass(seconds)
      try await work()
      try page.order("round")
    }
  }

  private func phoneOrders(at hour: Int) -> [JSON] {
    let earlier = (group.now - 15 * Length.minute).json
    let openTodo = page.shown["todos"].array?.first { todo in todo["completed"] == false }
    switch hour {
    case 8: return [["parse": ["as": "measurement", "text": "79.1", "fields": ["kind": "weight"]]]]
    case 12: return [["action": ["action": "finish"]]]
    case 17:
      return [
        ["action": ["action": "todo.update", "id": openTodo?["id"] ?? .null, "completed": true]]
      ]
    case 19:
      return [
        ["action": ["action": "start"]],
        ["parse": ["as": "action", "text": "adjust", "fields": ["start": earlier]]],
      ]
    default: return []
    }
  }

  /// Ten changes to to-dos, of which one is due in an hour, and an entry.
  private func deskCommand(at hour: Int, on day: Int) -> Command? {
    let due = hour == 9 ? (group.now + Length.hour).json : nil
    let text = "What there was to do and to say at \(hour) on day \(day)"
    switch hour {
    case 9...13: return Command("todo.add", ["text": text.json, "due": due])
    case 14...18: return Command("todo.update", ["id": (5 * day + hour).json, "completed": true])
    case 21: return Command("entry.add", ["text": text.json])
    default: return nil
    }
  }
}
