import Client
import Core
import Glibc

private let hour: Int = 3600

func checkClient() async throws {
  // Without the variable, a client would find the daemon of whoever runs this.
  guard let variable = getenv("VIGIL_SOCKET"), variable.pointee != 0 else {
    fail("Set VIGIL_SOCKET to the socket of a daemon with a new store.")
  }
  let socket: String = String(cString: variable)
  let client: Client = Client(socket: socket)
  check(try await client.get() as State, is: State())

  // These come first, since a timer goes on to change the store by itself.
  try await checkWatching(client)
  try await checkConditions(client)
  try await checkReading(Client())
  try await checkTodoCalls(client)
  try await checkEntryCalls(client)
  try await checkUndoAndRedo(client)
  try await checkBatches(client)
  try await checkHistoryCalls(client)
  await checkRefusals(client)
  await checkUnreachable(Client(socket: socket + ".absent"))

  try await checkFastCalls(client)
  try await checkNamedTimerCalls(client)
}

private func checkWatching(_ client: Client) async throws {
  let states: some AsyncSequence<State, any Error> & Sendable = client.watch()
  var counts: [Int] = []
  for try await state: State in states {
    counts.append(state.todos.count)
    guard state.todos.isEmpty else { break }
    try await client.send(.addTodo("Watched"))
  }
  check(counts, is: [0, 1])
}

private func checkConditions(_ client: Client) async throws {
  let once: Client.Conditions = Client.Conditions(once: "key" as String?)
  let first: Client.Reply<Item> = try await client.send(.addTodo("Once"), once)
  let retry: Client.Reply<Item> = try await client.send(.addTodo("Once"), once)
  check(retry, \.rev, is: first.rev as Int)
  check(retry, \.value, is: first.value as Item)

  let staleRev: Int? = first.rev - 1
  let refusal: Refusal = await checkAsyncThrows(Refusal.self) {
    try await client.send(.addTodo("Stale"), Client.Conditions(ifRev: staleRev))
  }
  check(refusal.code, is: .conflict)

  // Only the to-dos have changed since that revision.
  let narrowed: Client.Conditions = .init(once: nil, ifRev: staleRev, ifPath: "/entries" as String?)
  check(try await client.send(.addTodo("Narrowed"), narrowed).rev, is: first.rev + 1)
  check(try await client.send(.addTodo("Always"), Client.Conditions()).rev, is: first.rev + 2)
}

private func checkReading(_ client: Client) async throws {
  let call: Call<JSON> = .command(Command("todo.filter", ["filter": "active"]))
  let changed: Client.Reply<JSON> = try await client.send(call)

  let now: Client.Reply<JSON> = try await client.get("/filter" as String)
  check(now.value, is: "active")
  check(now.rev, is: changed.rev)

  let before: Client.Reply<JSON> = try await client.get("/filter", rev: changed.rev - 1 as Int?)
  check(before.value, is: "all")

  let state: State = try await client.get()
  check(state.filter, is: .active)
  check(state.rev, is: changed.rev)
}

private func checkTodoCalls(_ client: Client) async throws {
  let day: Day? = try Day("2030-01-02")
  let add: Call<Item> = .addTodo("Tea" as String, due: day, tags: ["shop"] as [String])
  let added: Item = try await client.send(add).value
  check(added.text, is: "Tea")
  check(added.due, is: day)
  check(added.tags, is: ["shop"])

  let update: Call<Item> = .updateTodo(
    added.id, text: "Salt" as String?, completed: true as Bool?, tags: ["home"] as [String]?)
  let updated: Item = try await client.send(update).value
  check(updated.text, is: "Salt")
  check(updated.completed)
  check(updated.tags, is: ["home"])
  check(updated.due, is: day)

  let bare: Call<Item> = .updateTodo(added.id)
  check(bare, \.command, is: Command("todo.update", ["id": .string(added.id)]))

  let remove: Call<Item> = .removeTodo(added.id)
  check(try await client.send(remove).value.id, is: added.id)
  check(try await client.get().todos[added.id], is: nil)
}

private func checkEntryCalls(_ client: Client) async throws {
  let add: Call<Entry> = .addEntry("Slept" as String, at: earlier as Instant?, tags: ["sleep"])
  let added: Entry = try await client.send(add).value
  check(added.text, is: "Slept")
  check(added.at, is: earlier)
  check(added.tags, is: ["sleep"])

  let remove: Call<Entry> = .removeEntry(added.id)
  check(try await client.send(remove).value.id, is: added.id)
  check(try await client.get().entries.isEmpty)
}

private func checkUndoAndRedo(_ client: Client) async throws {
  let entry: Entry = try await client.send(.addEntry("Second thoughts")).value

  let undo: Call<JSON> = .undo
  try await client.send(undo)
  check(try await client.get().entries[entry.id], is: nil)

  let redo: Call<JSON> = .redo
  try await client.send(redo)
  check(try await client.get().entries[entry.id], is: entry)
}

private func checkBatches(_ client: Client) async throws {
  let commands: [Command] = [Call.addTodo("One").command, Command("todo.add", ["text": "Two"])]
  let reply: Client.Reply<[JSON]> = try await client.batch(commands)
  check(reply.value.map { result in result["text"] }, is: ["One", "Two"])

  let refusal: Refusal = await checkAsyncThrows(Refusal.self) {
    try await client.batch(commands + [Call.finish().command], Client.Conditions(ifRev: reply.rev))
  }
  check(refusal.code, is: .notRunning)
  check(refusal, \.index, is: 2 as Int?)
  check(try await client.get().rev, is: reply.rev)

  try await client.batch(commands)
  check(try await client.get().rev, is: reply.rev + 1)
}

private func checkHistoryCalls(_ client: Client) async throws {
  // Berlin's clocks went forward during this night.
  let start: Instant = try Instant("2024-03-30T18:00:00Z")
  let end: Instant = try Instant("2024-03-31T10:00:00Z")
  let add: Call<Fast> = .addFast(
    start: start, end: end, goal: .seconds(14 * hour) as Duration?, note: "Easy" as String?)
  let fast: Fast = try await client.send(add).value
  check(fast, \.number, is: 1 as Int)
  check(fast, \.timer, is: "fast" as String)
  check(fast, \.start, is: start)
  check(fast, \.end, is: end)
  check(fast, \.goal, is: 14 * hour as Int?)
  check(fast, \.note, is: "Easy" as String?)
  check(fast, \.startOffset, is: hour)
  check(fast, \.endOffset, is: 2 * hour)
  check(fast, \.length, is: 16 * hour)
  check(fast, \.meetsGoal, is: true as Bool)
  check(unwrap(try await client.get().history[fast.id]), \.id, is: fast.id as String)

  let overlap: Refusal = await checkAsyncThrows(Refusal.self) {
    try await client.send(.addFast(start: Instant(seconds: start.seconds + hour), end: end))
  }
  check(overlap.code, is: .overlap)

  let remove: Call<Fast> = .removeFast(fast.id)
  check(try await client.send(remove).value.id, is: fast.id)
  check(try await client.get().history.isEmpty)
}

private func checkRefusals(_ client: Client) async {
  let call: Call<JSON> = .command(Command("no.such.action"))
  let refusal: Refusal = await checkAsyncThrows(Refusal.self) { try await client.send(call) }
  check(refusal, \.code, is: Refusal.Code.unknownAction)
  check(refusal, \.index, is: nil as Int?)
  check(refusal, \.message, is: refusal.description as String)
  check(!refusal.message.isEmpty)

  let again: Refusal = await checkAsyncThrows(Refusal.self) { try await client.send(call) }
  check(again == refusal)
}

private func checkUnreachable(_ client: Client) async {
  let error: Unreachable = await checkAsyncThrows(Unreachable.self) { try await client.get() }
  let description: String = error.description
  check(!description.isEmpty)
}

private func checkFastCalls(_ client: Client) async throws {
  let now: Int = time(nil)
  let start: Instant = Instant(seconds: now - 4 * hour)
  let begin: Call<GoalTimer> = .start(goal: .seconds(8 * hour) as Duration?, at: start as Instant?)
  let running: GoalTimer = try await client.send(begin).value
  check(running.phase, is: .running)
  check(running.start, is: start)
  check(running.goalAt, is: Instant(seconds: start.seconds + 8 * hour))

  let twoHoursIn: Instant = Instant(seconds: start.seconds + 2 * hour)
  check(running.elapsed(at: twoHoursIn) as Int, is: 2 * hour)
  check(running.remaining(at: twoHoursIn) as Int, is: 6 * hour)
  check(running.progress(at: twoHoursIn) as Double, is: 0.25)

  let newStart: Instant? = Instant(seconds: now - 5 * hour)
  let adjust: Call<GoalTimer> = .adjust(start: newStart, goal: .seconds(9 * hour) as Duration?)
  let adjusted: GoalTimer = try await client.send(adjust).value
  check(adjusted.start, is: newStart)
  check(adjusted.goal, is: 9 * hour)

  let finish: Call<GoalTimer> = .finish(at: twoHoursIn as Instant?, note: "Hungry" as String?)
  let finished: GoalTimer = try await client.send(finish).value
  check(finished.phase, is: .finished)
  check(finished.end, is: twoHoursIn)
  check(!finished.goalReached)
  check(try await client.get().history[unwrap(finished.record)]?.note, is: "Hungry")

  check(try await phase(after: .save(), client), is: .idle)
  check(try await phase(after: .toggle(), client), is: .running)
  check(try await phase(after: .reset(), client), is: .idle)
  check(try await phase(after: .start(), client), is: .running)
}

private func checkNamedTimerCalls(_ client: Client) async throws {
  let name: String = "tea"
  let start: Instant = Instant(seconds: time(nil) - hour)
  check(try await phase(after: .start(name, goal: .seconds(8 * hour)), client), is: .running)
  check(try await phase(after: .adjust(name, start: start), client), is: .running)
  check(try await phase(after: .pause(name), client), is: .paused)
  check(try await phase(after: .resume(name), client), is: .running)
  check(try await phase(after: .finish(name), client), is: .finished)
  check(try await phase(after: .save(name), client), is: .idle)
  check(try await phase(after: .toggle(name), client), is: .running)
  check(try await phase(after: .reset(name), client), is: .idle)
  check(try await client.get().fast.phase, is: .running)
}

private func phase(after call: Call<GoalTimer>, _ client: Client) async throws -> GoalTimer.Phase {
  try await client.send(call).value.phase
}
