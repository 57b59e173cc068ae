import Core
import Harness
import Testing

/// `ctl todo` and `ctl tags`.
struct TodoListTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("todo", "add", "Buy", "salt", "+health", "due:2020-01-03")
    try sandbox.ctl("todo", "add", "日本 😀 \u{1B}[2J +日本")
    try sandbox.ctl("todo", "edit", "1", "Buy", "tea", "+shop", "-health")
  }

  @Test func wideAndUnsafeCharactersLineUp() throws {
    let lines = try sandbox.ctl("todo").lines
    try #require(lines.count == 3)
    #expect(lines[1].hasSuffix("(overdue)  Buy tea       +shop"))
    #expect(lines[2].hasSuffix("  日本 😀 \u{FFFD}[2J  +日本"))
  }

  @Test func taskwarriorsPriorityFindsWhatItAdded() throws {
    try sandbox.ctl("todo", "add", "Urgent", "priority:H")
    let found = try sandbox.ctl("todo", "priority:H", "--json").json
    #expect(found.array?.map { $0["text"] } == ["Urgent"])
  }

  @Test func aWaitForSomedaySaysSo() throws {
    let added = try sandbox.ctl("todo", "add", "Sail", "wait:someday").output
    #expect(added.contains("hidden until someday."))
  }

  @Test func theActiveFilterHidesWhatIsDone() throws {
    try completeAndHideBoth()
    let listed = try sandbox.ctl("todo", "--json").json
    #expect(listed == [])
  }

  @Test func aSearchOfAllFindsATagAndAWordInAnyCase() throws {
    try completeAndHideBoth()
    let found = try sandbox.ctl("todo", "--all", "+shop", "TEA", "--json").json
    let texts = found.array?.map { $0["text"] }
    #expect(texts == ["Buy tea"])
  }

  @Test func tagsAreListedWithTheirUses() throws {
    try completeAndHideBoth()
    let table = try sandbox.ctl("tags").lines.map(\.words)
    let expected = [
      ["Tag", "To-dos", "Entries"],
      ["health", "0", "0"],
      ["shop", "1", "0"],
      ["日本", "1", "0"],
    ]
    #expect(table == expected)
  }

  private func completeAndHideBoth() throws {
    try sandbox.ctl("todo", "done", "1", "2")
    try sandbox.ctl("todo", "filter", "active")
  }
}
