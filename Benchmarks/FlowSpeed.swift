import Core
import Flow
import Harness
import Host
import Posix

private let counting: Reducer<Int, Int> = Reducer { count, step in count &+= step }

/// The least that any store could cost: the same reducer on an actor, and nothing else.
private actor PlainActor {
  private var state: Int = 0

  func send(_ action: Int) throws {
    try counting(&state, action)
  }
}

/// Measures Flow's store by itself, without the daemon around it.
func measureFlow() async throws {
  // What earlier sections left in the heap would hide growth here.
  Allocator.trim()
  let store = Store(Feature<Int, Int, Void>(initial: 0, reducer: counting))
  try await measureSending(to: store)
  try await measureStalledObserver(of: store)

  let small = try await heldStateCost(records: 100)
  let large = try await heldStateCost(records: 100_000)
  try compare(
    "Flow: Vigil's state of 100,000 records, held by a middleware and an observer", large,
    "100 records", small, limit: 3)
}

private func measureSending(to store: Store<Int, Int, Void>) async throws {
  let count = 1_000_000
  let plain = PlainActor()
  let ours = try await averageSeconds(runs: count) { try await store.send(1) }
  let theirs = try await averageSeconds(runs: count) { try await plain.send(1) }
  let threeMillionASecond = 1 / 3e6
  try compare(
    "Flow: an awaited `send`", ours, "a plain actor", theirs, limit: threeMillionASecond / theirs)
}

/// Shows that states do not pile up for an observer that has stopped reading.
private func measureStalledObserver(of store: Store<Int, Int, Void>) async throws {
  var observer = store.states().makeAsyncIterator()
  _ = await observer.next()
  let before = try residentMemory()
  _ = try await averageSeconds(runs: 10_000_000) { try await store.send(1) }
  let after = try residentMemory()
  try compare(
    "Flow: resident after ten million more, with a stalled observer", after, "before", before,
    limit: 1.05, unit: \.asMemory)
  // Reading once more keeps the observer alive until here.
  _ = await observer.next()
}

/// The seconds for one change to a state that others still hold, and that so cannot be reused.
private func heldStateCost(records: Int) async throws -> Double {
  var state = State()
  for number in 0..<records {
    _ = try state.reduce(clientAction("todo.add", ["text": "Errand \(number)"]))
  }
  let holdsState = Middleware<StoreState, Action, Void> { action in
    action.cause.rawValue == "start"
  } effect: { state, _, _ in
    let longerThanTheRun = Duration.seconds(3600)
    try? await Task.sleep(for: longerThanTheRun)
    return withExtendedLifetime(state) { nil }
  }
  let feature = Feature(
    initial: StoreState(state), reducer: StoreState.reducer, middlewares: [holdsState])
  let store = Store(feature)
  var observer = store.states().makeAsyncIterator()
  _ = await observer.next()
  try await store.send(clientAction("start", [:]))

  var random = Seeded(1)
  let updates = try (0..<50_000).map { index in
    let number = random.number(below: records) + 1
    return try clientAction("todo.update", ["id": number.json, "text": "Changed \(index)"])
  }
  let total = try await averageSeconds(runs: 1) {
    for update in updates { try await store.send(update) }
  }
  // Reading once more keeps the observer alive until here.
  _ = await observer.next()
  return total / Double(updates.count)
}

private func clientAction(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) throws
  -> Action
{
  let request = ChangeRequest(.command(Command(name, arguments)), from: .client, in: .vigil)
  return try request.action(at: .now()) { _ in nil }
}

/// This runs off the main actor, so that no hop back to it is part of what is timed.
@concurrent
private func averageSeconds(
  runs: Int, _ work: @Sendable () async throws -> Void
) async throws -> Double {
  let total = try await ContinuousClock().measure {
    for _ in 0..<runs { try await work() }
  }
  return total / .seconds(runs)
}

/// In KiB.
private func residentMemory() throws -> Double {
  Double(try Project.figure("VmRSS", ofProcess: CurrentProcess.id))
}
