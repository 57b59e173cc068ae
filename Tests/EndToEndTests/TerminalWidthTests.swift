import Core
import Harness
import Testing

/// Charts and tables use the width of the terminal, and no more.
struct TerminalWidthTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  private static let longText: JSON =
    "A text that is much too long for any terminal, however wide its user has made it"

  @Test(arguments: [40, 80])
  func theChartsGrowWithTheTerminal(columns: Int) throws {
    try Workload.fill(sandbox, fasts: 400, todos: 0, entries: 0)

    let lines = try show("stats", columns: columns)

    let sections = lines.split(separator: "")
    try #require(sections.count == 3)
    let figures = sections[0]
    let bars = sections[1]
    let calendar = sections[2]
    #expect(figures.first == "Fasts           400")
    #expect(bars.count == 14)
    #expect(width(of: figures) <= columns)
    #expect(width(of: bars) == columns - 1)
    #expect(width(of: calendar) == columns - 1)
  }

  @Test(arguments: [40, 80])
  func aLongHistoryShowsItsLastThirtyFasts(columns: Int) throws {
    try Workload.fill(sandbox, fasts: 400, todos: 0, entries: 3)

    let lines = try show("history", columns: columns)

    let numbers = lines.compactMap { line in Int(line.prefix(3)) }
    #expect(numbers == Array(371...400))
    #expect(lines.last == "For older ones add --all or --from.")
    #expect(width(of: lines) <= columns)
  }

  @Test(arguments: [
    (
      40,
      [
        "#  Start   End     Length  Goal   Note",
        "1  2026-…  2026-…   16:00  16h ✓  A tex…",
      ]
    ),
    (
      80,
      [
        "#  Start             End               Length  Goal   Note",
        "1  2026-01-01 20:00  2026-01-02 12:00   16:00  16h ✓  A text that is much too",
        "                                                      long for any terminal,",
        "                                                      however wide its user has",
        "                                                      made it",
      ]
    ),
  ])
  func aFastIsMadeToFit(columns: Int, expected: [String]) throws {
    try sandbox.send([
      "action": "history.add", "start": "2026-01-01T19:00:00Z", "end": "2026-01-02T11:00:00Z",
      "note": Self.longText,
    ])
    let lines = try show("history", columns: columns)
    #expect(lines == expected)
  }

  @Test(arguments: [
    (
      40,
      [
        "#  To-do                           Tags",
        "1  Errand number 0 in town         +tag0",
        "2  A text that is much too long    +town",
        "   for any terminal, however wide",
        "   its user has made it",
      ]
    ),
    (
      80,
      [
        "#  To-do                                                                   Tags",
        "1  Errand number 0 in town                                                 +tag0",
        "2  A text that is much too long for any terminal, however wide its user    +town",
        "   has made it",
      ]
    ),
  ])
  func aTodoIsWrappedToFit(columns: Int, expected: [String]) throws {
    try Workload.fill(sandbox, fasts: 0, todos: 1, entries: 0)
    try sandbox.send(["action": "todo.add", "text": Self.longText, "tags": ["town"]])
    let lines = try show("todo", columns: columns)
    #expect(lines == expected)
  }

  @Test func aTodosDatesGiveWayToItsText() throws {
    try sandbox.run(
      "ctl todo add Take out the bins +home pri:A due:2099-01-05 17:00 repeat:weekdays".words)
    let expected = [
      "#  To-do", "1  (A) Take out the bins +home", "   due Mon 5 Jan 2099 17:00, on weekdays",
    ]
    #expect(try show("todo", columns: 40) == expected)
  }

  @Test func anEntryWrapsBetweenWords() throws {
    try sandbox.send(["action": "entry.add", "text": Self.longText])
    let lines = try show("journal", columns: 40).dropFirst()
    #expect(
      lines == [
        "  A text that is much too long for any", "  terminal, however wide its user has",
        "  made it",
      ])
  }

  @Test func aMessageWrapsButItsCommandStaysWhole() throws {
    let terminal = try TmuxTerminal(in: sandbox, columns: 40, rows: 10)
    try terminal.enter("ctl stop")
    try terminal.waitFor("ctl: The fast is idle, not running.\n\"ctl start\" starts it.")
  }

  private func show(_ command: String, columns: Int) throws -> [String] {
    sandbox.environment["COLUMNS"] = String(columns)
    return try sandbox.ctl(command).lines
  }

  private func width(of lines: some Sequence<String>) -> Int {
    lines.map(\.count).max() ?? 0
  }
}
