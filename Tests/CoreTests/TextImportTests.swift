import Formats
import Harness
import Testing

@testable import Core

/// Journals and to-dos as their apps really write them.
struct TextImportTests {
  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  // MARK: Journals

  @Test(arguments: [
    ("journal-pasted-chat.txt", 1), ("journal-no-brackets.txt", 2), ("journal-weekday.txt", 2),
    ("journal-export.json", 1),
  ])
  func aJournalHasItsEntries(name: String, count: Int) throws {
    try bench.importing(importSample(name))
    #expect(entries.count == count)
    #expect(entries.first?.at.description == "2025-03-03T20:15:00Z")
  }

  @Test(arguments: ["[2025-02-26 23:33:10] Lee: hi", "\n[3/4/25, 11:33 PM] Lee: hi"])
  func aStampThatIsSpelledOtherwiseIsText(pasted: String) throws {
    try bench.importing("[2025-03-03 21:15] Chat.\n\(pasted)")
    #expect(entries.map(\.text) == ["Chat.\n\(pasted)"])
  }

  @Test func journalsWithDifferentClocksCanBeJoined() throws {
    try bench.importing("[2025-03-03 21:15] One.\n\n[2025-03-04 08:00:00 AM] Two.")
    #expect(entries.map(\.text) == ["One.", "Two."])
  }

  @Test(arguments: [
    ("journal-old-with-bracket.txt", ["03 21:15", "04 07:30"]),
    ("journal-one-day-only.txt", ["03 21:15", "04 00:00", "05 07:30"]),
    ("journal-days-only.txt", ["03 00:00", "04 00:00"]),
  ])
  func entriesBeginWhereTheyDoInJrnl(name: String, times: [String]) throws {
    try bench.importing(importSample(name))
    #expect(entries.map(\.local.dayAndMinute) == times.map { "2025-03-" + $0 })
  }

  @Test(arguments: [" [2025-03-04 18:02] Is it dry?", "[2025-03-04](https://example.org)"])
  func anIndentedStampAndALinkAreText(line: String) throws {
    try bench.importing("[2025-03-03 21:15] Chat.\n\n\(line)")
    #expect(entries.count == 1)
  }

  @Test(arguments: [("journal-old-with-bracket.txt", 0), ("journal-one-day-only.txt", 1)])
  func whatRelease2SplitOrJoinedIsKnown(name: String, missing: Int) throws {
    let stores = try JSON(parsing: importSample("as-release-2-read-them.json"))
    try bench.importing(stores[name].description)
    bench.zone = .tokyo
    #expect(try bench.importing(importSample(name)).result["added"] == missing.json)
  }

  @Test func aStampInAnotherLanguageIsNamed() throws {
    let may = "[3. Mai 2025 08:15] Hallo"
    let refusal = try #require(throws: Refusal.self) { try bench.importing(may) }
    #expect(refusal.message.contains("jrnl --format json"))
    let file = try bench.importing("[3. April 2025 08:15] Hallo\n\n" + may).file
    #expect(file.guesses.contains { $0.contains("from line 3 on") })
  }

  @Test(arguments: ["#Date weight[kg]\n2025-03-03T07:10 73.4", "com.samsung.health.weight,1,2"])
  func anotherAppsLinesInAnEntryAreText(pasted: String) throws {
    try bench.importing("[2025-03-03 21:15] From my phone:\n\(pasted)")
    #expect(entries.map(\.text) == ["From my phone:\n\(pasted)"])
  }

  @Test func aTitleKeepsAFirstWordThatCouldEndAStamp() throws {
    try bench.importing("2025-03-03 07:15 Am I hungry?\n\n2025-03-04 07:15 West wind.")
    #expect(entries.map(\.text) == ["Am I hungry?", "West wind."])
  }

  @Test func tagsAreThoseOfJrnl() throws {
    try bench.importing(importSample("journal-tags.txt") + "## Plans\n# More")
    #expect(entries.map(\.tags) == [["exercise", "kim"], ["c++", "c#", "kim"]])
  }

  @Test func jrnlsTextAndItsJSONAreTheSameEntries() throws {
    try bench.importing("[2025-03-03 21:15] Evening tea.\nMint. @tea\n")
    #expect(try bench.importing(importSample("journal-export.json")).result["added"] == 0)
  }

  // MARK: To-dos

  @Test func aPriorityMayFollowTheDayOfCompletion() throws {
    try bench.importing(importSample("done-with-priority.txt"))
    #expect(todos.map(\.text) == ["Oil the gate", "Mow lawn"])
    #expect(todos.map(\.priority) == ["A", "D"])
    #expect(try todos[0].created == Bench.instant("2025-03-01 00:00"))
  }

  @Test func aListFromAWebPageHasItsMarks() throws {
    try bench.importing("x 2025-03-05 Oil the gate +home".replacing(" ", with: "\u{A0}"))
    #expect(todos.map(\.text) == ["Oil the gate"])
    #expect(todos.map(\.tags) == [["home"]])
  }

  @Test func aDueDateThatIsNoDayIsNamed() throws {
    let remarks = try bench.importing("(A) Oil due:2025-02-30").file.remarks
    #expect(remarks.map { $0.contains("\"due:2025-02-30\" is no day") } == [true])
  }

  @Test func punctuationBelongsToTheSentence() throws {
    try bench.importing(importSample("todo-punctuation.txt") + "Learn +c++ +f(x)")
    #expect(todos[0].text == "Ask about paint (try @shop, @market) for +shed.")
    #expect(bench.state.tags.map(\.name) == ["c++", "f(x)", "market", "shed", "shop"])
  }

  @Test func aTagThatEndsInPunctuationSurvivesAnExport() throws {
    try bench.send("todo.add", ["text": "Ask", "tags": ["why?"]])
    let other = try Bench()
    try other.importing(bench.export.todoText)
    #expect(other.state.todos.map(\.tags) == [["why?"]])
  }

  @Test func theLastLineForATaskDecides() throws {
    try bench.importing(importSample("taskwarrior-backlog.data"))
    #expect(todos.map(\.text) == ["Sand the bench"])
  }

  @Test func aBrokenLineCostsOnlyItsTask() throws {
    let file = try bench.importing(importSample("taskwarrior-bare-value.json")).file
    #expect(todos.count == 2)
    #expect(file.skippedRows.map(\.place) == ["line 3"])
  }

  @Test func aListThatIsCutOffIsRefused() throws {
    let lines = try importSample("taskwarrior.json").lines.prefix(3)
    #expect(throws: Refusal.self) { try bench.importing(lines.joined(separator: "\n")) }
  }

  // MARK: Refusals

  @Test(arguments: [
    ("journal-encrypted.txt", "jrnl --format txt"), ("pending.data", "task export"),
    ("2025-03.data", "timew export"),
  ])
  func anAppsOwnFileIsRefusedWithItsExportCommand(name: String, command: String) throws {
    let refusal = try #require(throws: Refusal.self) { try bench.importing(importSample(name)) }
    #expect(refusal.message.contains(command))
  }

  @Test(arguments: [
    "2025-03-03 81.4\n2025-03-04 81.2 kg",
    "2025-03-03 20:00 start\n2025-03-04 12:00 stop\n2025-03-04 20:00 start",
  ])
  func aLogIsNeitherToDosNorAJournal(text: String) {
    #expect(throws: Refusal.self) { try bench.importing(text) }
  }

  private var entries: [Entry] { bench.state.entries.sorted { $0.number < $1.number } }
  private var todos: [Item] { bench.state.todos.sorted { $0.number < $1.number } }
}
