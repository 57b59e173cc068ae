import CLinux
import Core
import Flow
import Harness
import Host
import Posix

private let counting: Reducer<Int, Int> = Reducer { $0 &+= $1 }

private actor PlainActor {
  private var state: Int = 0

  func send(_ action: Int) throws { try counting(&state, action) }
}

func measureFlow() async throws {
  // What earlier sections left in the heap would hide growth here.
  malloc_trim(0)
  let (store, plain) = (Store(Feature<Int, Int, Void>(initial: 0, reducer: counting)), PlainActor())
  let ours = try await perAction(1_000_000) { try await store.send(1) }
  let theirs = try await perAction(1_000_000) { try await plain.send(1) }
  try compare("Flow: an awaited `send`", ours, "a plain actor", theirs, limit: nil)
  try report("Flow: an awaited `send` (3 million a second)", ours, limit: 1 / 3e6)

  var stalled = store.states().makeAsyncIterator()
  _ = await stalled.next()
  let before = try residentMemory()
  _ = try await perAction(10_000_000) { try await store.send(1) }
  try compare(
    "Flow: resident after ten million more, with a stalled observer", residentMemory(), "before",
    before, limit: 1.05,
    unit: \.asMemory)
  _ = await stalled.next()

  let (small, large) = try await (heldStateCost(records: 100), heldStateCost(records: 100_000))
  try compare(
    "Flow: Vigil's state of 100,000 records, held by a middleware and an observer", large,
    "100 records", small,
    limit: 3)
}

@concurrent
private func perAction(_ count: Int, _ send: @Sendable () async throws -> Void) async throws
  -> Double
{
  try await ContinuousClock().measure { for _ in 0..<count { try await send() } } / .seconds(count)
}

private func residentMemory() throws -> Double {
  try Project.text("/proc/self/status").lines.compactMap {
    $0.after("VmRSS:").flatMap { Double($0.words[0]) }
  }.first
    ?? 0
}

private func heldStateCost(records: Int) async throws -> Double {
  func action(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) -> Action {
    Action(.command(Command(name, arguments)), from: .client, .now())
  }
  var state = State()
  for number in 0..<records {
    try State.reducer(&state, action("todo.add", ["text": "Errand \(number)"]))
  }
  let suspended = Middleware<State, Action, Void> {
    $0.json["action"] == "start"
  } effect: { state, _, _ in
    try? await Task.sleep(for: .seconds(3600))
    return withExtendedLifetime(state) { nil }
  }
  let store = Store(Feature(initial: state, reducer: State.reducer, middlewares: [suspended]))
  var stalled = store.states().makeAsyncIterator()
  _ = await stalled.next()
  try await store.send(action("start", [:]))
  var random = Seeded(1)
  let actions = (0..<50_000).map {
    action(
      "todo.update", ["id": (random.number(below: records) + 1).json, "text": "Changed \($0)"])
  }
  let cost =
    try await perAction(1) { for action in actions { try await store.send(action) } }
    / Double(actions.count)
  _ = await stalled.next()
  return cost
}
