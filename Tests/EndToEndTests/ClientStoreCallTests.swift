import Client
import Core
import Harness
import Testing

/// The calls that concern the store as a whole.
struct ClientStoreCallTests {
  let sandbox: Sandbox
  let client: Client

  init() throws {
    sandbox = try Sandbox()
    client = Client(socket: sandbox.socket)
  }

  /// Records in the shape of the state, with one to-do.
  private func records(_ text: String, number: Int) throws -> JSON {
    let id = "01890000-0000-7000-8000-00000000000\(number)"
    let item = try Item(id: id, text: text, created: Instant("2025-03-01T19:00:00Z"))
    return try State([.add(.item(item))]).json
  }

  @Test func importRecordsAddsThem() async throws {
    let summary = try await client.send(.importRecords(records("Salt", number: 1))).value
    #expect(summary.added == 1)
    #expect(try await client.get().todos.map(\.text) == ["Salt"])
  }

  @Test func importingAgainFindsDuplicates() async throws {
    let call = try Call.importRecords(records("Salt", number: 1))
    try await client.send(call)
    #expect(try await client.send(call).value.duplicates == 1)
  }

  @Test func aDryRunChangesNothing() async throws {
    let reply = try await client.send(.importRecords(records("Salt", number: 1), dryRun: true))
    #expect(reply.value.added == 1)
    #expect(reply.rev == 0)
  }

  @Test func partsAreImportedAsOneChange() async throws {
    let parts = try [records("Salt", number: 1), records("Tea", number: 2)]
    let reply = try await client.importRecords(inParts: parts)
    #expect(reply.value.added == 2)
    #expect(reply.rev == 1)
  }

  @Test func oneRefusedPartKeepsAllOut() async throws {
    let parts: [JSON] = try [records("Salt", number: 1), ["todos": 1]]
    await #expect(throws: Refusal.self) { try await client.importRecords(inParts: parts) }
    #expect(try await client.get().todos.isEmpty)
  }

  @Test func undoTakesBackTheLatestAction() async throws {
    try await client.send(.addTodo("Salt"))
    try await client.send(.undo)
    #expect(try await client.get().todos.isEmpty)
  }

  @Test func redoBringsItBack() async throws {
    try await client.send(.addTodo("Salt"))
    try await client.send(.undo)
    try await client.send(.redo)
    #expect(try await client.get().todos.map(\.text) == ["Salt"])
  }

  @Test func wipeEmptiesTheStore() async throws {
    try await client.send(.addTodo("Salt"))
    try await client.send(.wipe(confirm: true))
    #expect(try await client.get().todos.isEmpty)
  }

  @Test func purgeLeavesNothingToUndo() async throws {
    try await client.send(.addTodo("Salt"))
    try await client.send(.purge(confirm: true))
    let refusal = await #expect(throws: Refusal.self) { try await client.send(.undo) }
    #expect(refusal?.code == .notFound)
  }

  @Test(arguments: [Call.wipe(confirm: false), Call.purge(confirm: false)])
  func whatIsNotConfirmedIsRefused(call: Call<JSON>) async throws {
    let refusal = await #expect(throws: Refusal.self) { try await client.send(call) }
    #expect(refusal?.code == .invalidArgument)
  }
}
