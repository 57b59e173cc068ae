import Client
import Core
import Harness

/// Shows that an action costs what it changes, however much else is in the store.
func measureLargeStores() throws {
  let large = try Sandbox()
  let empty = try Sandbox()

  func compareStores(_ work: String, request: @escaping (_ todoNumber: Int) -> [UInt8]) throws {
    var largeClient = try TodoClient(large)
    var emptyClient = try TodoClient(empty)
    let times = try medians(rounds: 10, each: 100) {
      try largeClient.call(request)
    } theirs: {
      try emptyClient.call(request)
    }
    try compare(work, times.ours, "an empty store", times.theirs, limit: 1.5)
  }

  try Workload.fill(large, fasts: 0, todos: 100_000, entries: 0)
  try compareStores("Adding a to-do to 100,000") { _ in addTodo }
  // This completes the to-dos that were just added, so the "empty" store has enough of them.
  try compareStores("Completing one of 100,000") { number in
    let complete: JSON = ["action": "todo.update", "id": number.json, "completed": true]
    return complete.line
  }
  try Workload.fill(large, fasts: 40_000, todos: 0, entries: 100_000)
  try compareStores("One action among 240,000 records") { _ in addTodo }
}

/// A client that goes through a store's open to-dos, one for each request.
private struct TodoClient {
  private let client: LineClient
  private var nextNumber: Int

  init(_ sandbox: Sandbox) throws {
    client = try LineClient(sandbox.socket)
    let open = try sandbox.connect().query("todos", ["filter": "active", "limit": 1])
    nextNumber = open.array?.first?["number"].int ?? 0
  }

  mutating func call(_ request: (_ todoNumber: Int) -> [UInt8]) throws {
    try client.call(request(nextNumber))
    nextNumber += 1
  }
}
