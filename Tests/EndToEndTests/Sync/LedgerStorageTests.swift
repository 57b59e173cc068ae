import Core
import Harness
import Testing

/// The ledger refers to the records, and so has to cope when one of them cannot be read.
struct LedgerStorageTests {
  private static let damage = "UPDATE records SET body = '[' || body WHERE kind = 'todos'"

  let machines: Machines
  var a: Sandbox { machines.a }

  init() throws {
    machines = try Machines.joined()
    try a.addTodo("Buy quinces")
  }

  @Test func aSyncedTextIsStoredOnce() throws {
    try machines.exchange()

    for machine in machines.both {
      #expect(try machine.sql("SELECT kind FROM records WHERE body LIKE '%quinces%'") == "todos")
    }
  }

  @Test func anUnreadableRecordComesBackFromTheTarget() throws {
    try machines.exchange()
    try a.restart(afterSQL: Self.damage)
    #expect(try a.todoTexts == [])

    try machines.exchange()

    #expect(try a.todoTexts == ["Buy quinces"])
    #expect(try machines.b.todoTexts == ["Buy quinces"])
  }

  @Test func anUnsentRecordGoesOutOnceItIsCorrected() throws {
    try a.restart(afterSQL: Self.damage)
    try machines.exchange()
    #expect(try machines.b.todoTexts == [])

    try a.restart(afterSQL: "UPDATE set_aside SET body = substr(body, 2)")
    try machines.exchange()

    #expect(try machines.b.todoTexts == ["Buy quinces"])
  }
}
