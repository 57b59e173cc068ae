import Client
import Core
import Harness
import Testing

struct ClientRecordCallTests {
  let sandbox: Sandbox
  let client: Client
  let id: String = "01890000-0000-7000-8000-000000000001"
  let evening: Instant
  let noon: Instant
  let day: Day
  let twelveHours: Duration = .seconds(12 * Length.hour)

  init() throws {
    sandbox = try Sandbox()
    client = Client(socket: sandbox.socket)
    evening = try Instant("2025-03-01T19:00:00Z")
    noon = try Instant("2025-03-02T11:00:00Z")
    day = try Day("2025-03-02")
  }

  // MARK: History

  @Test func addFastTakesEveryField() async throws {
    let call = Call.addFast(
      start: evening, end: noon, goal: twelveHours, note: "Easy", timer: "work", id: id)
    let fast = try await client.send(call).value
    #expect(fast.start == evening)
    #expect(fast.end == noon)
    #expect(fast.goal == 12 * Length.hour)
    #expect(fast.note == "Easy")
    #expect(fast.timer == "work")
    #expect(fast.id == id)
  }

  @Test func addFastTakesTheTimersGoalUnlessGivenOne() async throws {
    let fast = try await client.send(.addFast(start: evening, end: noon)).value
    #expect(fast.goal == 16 * Length.hour)
  }

  @Test func aFastCanBeAddedWithoutAGoal() async throws {
    let fast = try await client.send(.addFastWithoutGoal(start: evening, end: noon)).value
    #expect(fast.goal == nil)
  }

  @Test func updateFastSetsEveryField() async throws {
    try await client.send(.addFast(start: evening, end: noon, id: id))
    let call = Call.updateFast(
      id, start: evening + 1, end: noon + 1, goal: .set(twelveHours), note: .set("Late"))
    let fast = try await client.send(call).value
    #expect(fast.start == evening + 1)
    #expect(fast.end == noon + 1)
    #expect(fast.goal == 12 * Length.hour)
    #expect(fast.note == "Late")
  }

  @Test func updateFastClearsTheGoalAndTheNote() async throws {
    try await client.send(.addFast(start: evening, end: noon, note: "Easy", id: id))
    let fast = try await client.send(.updateFast(id, goal: .clear, note: .clear)).value
    #expect(fast.goal == nil)
    #expect(fast.note == nil)
  }

  @Test func updateFastKeepsWhatIsNotGiven() async throws {
    try await client.send(.addFast(start: evening, end: noon, note: "Easy", id: id))
    let fast = try await client.send(.updateFast(id, end: noon + 1)).value
    #expect(fast.goal == 16 * Length.hour)
    #expect(fast.note == "Easy")
  }

  @Test func removeFastReturnsWhatItRemoved() async throws {
    try await client.send(.addFast(start: evening, end: noon, id: id))
    #expect(try await client.send(.removeFast("last")).value.id == id)
    #expect(try await client.get().history.isEmpty)
  }

  // MARK: To-dos

  @Test func addTodoTakesEveryField() async throws {
    let call = Call.addTodo(
      "Salt", due: day, tags: ["shop"], priority: "A", completed: true, id: id)
    let item = try await client.send(call).value
    #expect(item.text == "Salt")
    #expect(item.due == day)
    #expect(item.tags == ["shop"])
    #expect(item.priority == "A")
    #expect(item.completed)
    #expect(item.id == id)
  }

  @Test func aTodoCanBeDueAtATime() async throws {
    let item = try await client.send(.addTodo("Salt", dueAt: noon)).value
    #expect(item.dueAt == noon)
    #expect(item.due == day)
  }

  @Test func updateTodoSetsEveryField() async throws {
    try await client.send(.addTodo("Salt", id: id))
    let call = Call.updateTodo(
      id, text: "Tea", completed: true, tags: ["shop"], due: .set(day), priority: .set("B"))
    let item = try await client.send(call).value
    #expect(item.text == "Tea")
    #expect(item.completed)
    #expect(item.tags == ["shop"])
    #expect(item.due == day)
    #expect(item.priority == "B")
  }

  @Test func updateTodoSetsADueTime() async throws {
    try await client.send(.addTodo("Salt", id: id))
    #expect(try await client.send(.updateTodo(id, dueAt: noon)).value.dueAt == noon)
  }

  @Test func updateTodoClearsTheDueDateAndThePriority() async throws {
    try await client.send(.addTodo("Salt", dueAt: noon, priority: "A", id: id))
    let item = try await client.send(.updateTodo(id, due: .clear, priority: .clear)).value
    #expect(item.due == nil)
    #expect(item.dueAt == nil)
    #expect(item.priority == nil)
  }

  @Test func updateTodoKeepsWhatIsNotGiven() async throws {
    try await client.send(.addTodo("Salt", due: day, priority: "A", id: id))
    let item = try await client.send(.updateTodo(id, text: "Tea")).value
    #expect(item.due == day)
    #expect(item.priority == "A")
  }

  @Test func removeTodoReturnsWhatItRemoved() async throws {
    try await client.send(.addTodo("Salt", id: id))
    #expect(try await client.send(.removeTodo("1")).value.id == id)
    #expect(try await client.get().todos.isEmpty)
  }

  @Test func filterTodosStoresTheFilter() async throws {
    #expect(try await client.send(.filterTodos(.active)).value == .active)
    #expect(try await client.get().filter == .active)
  }

  // MARK: The journal

  @Test func addEntryTakesEveryField() async throws {
    let entry = try await client.send(.addEntry("Slept", at: noon, tags: ["sleep"], id: id)).value
    #expect(entry.text == "Slept")
    #expect(entry.at == noon)
    #expect(entry.tags == ["sleep"])
    #expect(entry.id == id)
  }

  @Test func updateEntrySetsEveryField() async throws {
    try await client.send(.addEntry("Slept", id: id))
    let call = Call.updateEntry(id, text: "Walked", at: noon, tags: ["out"])
    let entry = try await client.send(call).value
    #expect(entry.text == "Walked")
    #expect(entry.at == noon)
    #expect(entry.tags == ["out"])
  }

  @Test func removeEntryReturnsWhatItRemoved() async throws {
    try await client.send(.addEntry("Slept", id: id))
    #expect(try await client.send(.removeEntry(id)).value.id == id)
    #expect(try await client.get().entries.isEmpty)
  }

  // MARK: Tags

  @Test func addTagCreatesIt() async throws {
    #expect(try await client.send(.addTag("shop")).value.name == "shop")
    #expect(try await client.get().tags.map(\.name) == ["shop"])
  }

  @Test func renameTagRenamesItOnRecords() async throws {
    try await client.send(.addTodo("Salt", tags: ["shpo"], id: id))
    #expect(try await client.send(.renameTag("shpo", to: "shop")).value.name == "shop")
    #expect(try await client.get().todos[id]?.tags == ["shop"])
  }

  @Test func removeTagTakesItOffRecords() async throws {
    try await client.send(.addTodo("Salt", tags: ["shop"], id: id))
    #expect(try await client.send(.removeTag("shop")).value.name == "shop")
    #expect(try await client.get().todos[id]?.tags == [])
  }

  @Test func replaceTagsReturnsTheTagsThatAreLeft() async throws {
    try await client.send(.addTag("old"))
    let tags = try await client.send(.replaceTags(["home", "shop"])).value
    #expect(tags.map(\.name) == ["home", "shop"])
  }
}
