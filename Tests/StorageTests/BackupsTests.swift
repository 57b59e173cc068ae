import Core
import Harness
import Testing

@testable import Storage

struct BackupsTests {
  /// A failing disk can spoil a row with no write that the daemon could notice.
  @Test func aCopyWithAnUnreadableRowReplacesNone() throws {
    let store = try SimulatedStore()
    let add = try store.action(for: ["action": "todo.add", "text": "whole"], from: .client)
    try store.commit(#require(add))
    let backups = Backups(in: store.folder)
    try backups.make()
    try SQLite(store.folder.database).script("UPDATE records SET body = '{' WHERE kind = 'todos'")

    #expect(throws: StorageError.self) { try backups.make() }
    #expect(throws: StorageError.self) { try backups.replaceAll {} }

    #expect(try Restorer(in: store.folder).list().contains(": 1 to-do, as of"))
  }
}
