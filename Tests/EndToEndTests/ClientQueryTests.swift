import Client
import Core
import Harness
import Host
import Testing

struct ClientQueryTests {
  let sandbox: Sandbox
  let client: Client

  init() throws {
    sandbox = try Sandbox()
    client = Client(socket: sandbox.socket)
  }

  /// Adds fasts of 16, 18 and 14 hours that end on 2, 3 and 4 March. The last misses its goal.
  private func addThreeFasts() async throws {
    for (day, hours) in [(2, 16), (3, 18), (4, 14)] {
      let end = try Instant("2025-03-0\(day)T11:00:00Z")
      try await client.send(.addFast(start: end + -hours * Length.hour, end: end))
    }
  }

  private func addThreeTodos() async throws {
    try await client.send(.addTodo("Buy salt", tags: ["shop"]))
    try await client.send(.addTodo("Call home"))
    try await client.send(.addTodo("Buy tea", tags: ["shop"], completed: true))
  }

  // MARK: Status

  @Test func theStatusOfARunningFastHasItsProgress() async throws {
    let start = Instant.now + -8 * Length.hour
    try await client.send(.start(at: start))
    let status = try await client.status().value
    #expect(status.timer.start == start)
    #expect(status.elapsed >= 8 * Length.hour)
    #expect(status.remaining == status.timer.goal - status.elapsed)
    #expect(status.progress == Double(status.elapsed) / Double(status.timer.goal))
    #expect(status.lastEnd == nil)
  }

  @Test func theStatusBetweenFastsHasTheEatingWindow() async throws {
    let end = Instant.now + -Length.hour
    try await client.send(.addFast(start: end + -16 * Length.hour, end: end))
    let status = try await client.status().value
    #expect(status.lastEnd == end)
    #expect(try #require(status.sinceLast) >= Length.hour)
    #expect(status.windowEnd == end + 8 * Length.hour)
  }

  @Test func theStatusOfOneTimerListsTheOthers() async throws {
    try await client.send(.start())
    try await client.send(.start("tea", goal: .seconds(Length.hour)))
    let status = try await client.status(of: "tea").value
    #expect(status.timer.name == "tea")
    #expect(status.others.map(\.name) == ["fast"])
  }

  @Test func anUnknownTimerHasNoStatus() async throws {
    let refusal = await #expect(throws: Refusal.self) { try await client.status(of: "tea") }
    #expect(refusal?.code == .notFound)
  }

  // MARK: History

  @Test func theHistoryIsOldestFirst() async throws {
    try await addThreeFasts()
    let reply = try await client.history()
    #expect(reply.value.finished.map(\.fast.number) == [1, 2, 3])
    #expect(reply.rev == 3)
  }

  @Test func theHistoryIsNarrowedByDays() async throws {
    try await addThreeFasts()
    let day = try Day("2025-03-03")
    let history = try await client.history(from: day, to: day).value
    #expect(history.finished.map(\.fast.number) == [2])
  }

  @Test func aLimitKeepsTheLatestRecords() async throws {
    try await addThreeFasts()
    #expect(try await client.history(limit: 2).value.finished.map(\.fast.number) == [2, 3])
  }

  @Test func anotherTimerHasAHistoryOfItsOwn() async throws {
    try await addThreeFasts()
    try await client.send(.start("tea", goal: .seconds(240)))
    #expect(try await client.history(of: "tea").value.finished.isEmpty)
  }

  @Test func aRecordComesWithTheEntriesWrittenDuringIt() async throws {
    try await addThreeFasts()
    try await client.send(.addEntry("Hungry", at: Instant("2025-03-03T08:00:00Z")))
    let records = try await client.history().value.finished
    #expect(records.map { $0.entries.map(\.text) } == [[], ["Hungry"], []])
  }

  @Test func theRunInProgressIsLeftOutUnlessAskedFor() async throws {
    try await client.send(.start())
    #expect(try await client.history().value.running == nil)
  }

  @Test func theRunInProgressComesWithItsEntries() async throws {
    let start = Instant.now + -Length.hour
    try await client.send(.start(at: start))
    try await client.send(.addEntry("Fine"))
    let run = try #require(try await client.history(includingRunning: true).value.running)
    #expect(run.start == start)
    #expect(run.goal == 16 * Length.hour)
    #expect(run.length >= Length.hour)
    #expect(run.entries.map(\.text) == ["Fine"])
  }

  // MARK: Statistics

  @Test func statisticsAddUpTheFasts() async throws {
    try await addThreeFasts()
    let statistics = try await client.statistics().value
    #expect(statistics.count == 3)
    #expect(statistics.goalsMet == 2)
    #expect(statistics.totalSeconds == 48 * Length.hour)
    #expect(statistics.averageSeconds == 16 * Length.hour)
    #expect(statistics.longestSeconds == 18 * Length.hour)
    #expect(statistics.currentStreak == 0)
    #expect(statistics.longestStreak == 2)
  }

  @Test func statisticsAreNarrowedByDays() async throws {
    try await addThreeFasts()
    let day = try Day("2025-03-03")
    #expect(try await client.statistics(from: day, to: day).value.count == 1)
  }

  @Test func theCurrentStreakIsCountedUpToTheGivenTime() async throws {
    try await addThreeFasts()
    let now = try Instant("2025-03-04T08:00:00Z")
    #expect(try await client.statistics(now: now).value.currentStreak == 2)
  }

  @Test func streaksThatAreTurnedOffAreNil() async throws {
    try sandbox.configure("[display]\nstreaks = no")
    let statistics = try await client.statistics().value
    #expect(statistics.currentStreak == nil)
    #expect(statistics.longestStreak == nil)
  }

  // MARK: To-dos

  @Test func todosFollowTheStoredFilter() async throws {
    try await addThreeTodos()
    try await client.send(.filterTodos(.completed))
    #expect(try await client.todos().value.map(\.number) == [3])
  }

  @Test func aGivenFilterOverridesTheStoredOne() async throws {
    try await addThreeTodos()
    #expect(try await client.todos(filter: .active).value.map(\.number) == [1, 2])
  }

  @Test func todosAreNarrowedByTags() async throws {
    try await addThreeTodos()
    #expect(try await client.todos(tags: ["shop"]).value.map(\.number) == [1, 3])
  }

  @Test func todosAreNarrowedByWords() async throws {
    try await addThreeTodos()
    #expect(try await client.todos(search: "TEA buy").value.map(\.number) == [3])
  }

  @Test func aLimitKeepsTheMostUrgentTodos() async throws {
    try await addThreeTodos()
    #expect(try await client.todos(limit: 1).value.map(\.number) == [1])
  }

  @Test func completedTodosHaveALimitOfTheirOwn() async throws {
    try await addThreeTodos()
    #expect(try await client.todos(completedLimit: 0).value.map(\.number) == [1, 2])
  }

  @Test func todosAreCountedWhateverTheFilter() async throws {
    try await addThreeTodos()
    try await client.send(.filterTodos(.active))
    let counts = try await client.todoCounts().value
    #expect(counts.open == 2)
    #expect(counts.completed == 1)
    #expect(counts.filter == .active)
  }
}
