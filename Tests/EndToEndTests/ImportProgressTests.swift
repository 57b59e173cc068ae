import Core
import Glibc
import Harness
import Testing

/// What a terminal shows during an import, and after it.
struct ImportProgressTests {
  @Test func itSaysHowLongTheDaemonHasBeenStoring() throws {
    let sandbox = try Sandbox()
    try sandbox.write("[]", to: "empty.json")
    let terminal = try TmuxTerminal(in: sandbox)
    try sandbox.daemon.signal(SIGSTOP)

    try terminal.enter("ctl import empty.json")

    try terminal.waitFor("Storing 0 records… 1 s (this goes on after Ctrl-C)")
    try sandbox.daemon.signal(SIGCONT)
    try terminal.waitFor("0 added")
    #expect(try !terminal.screen.contains("Storing"))
  }

  @Test func manyRemarksOnSingleRowsLeaveTheTotalsOnTheScreen() throws {
    let sandbox = try Sandbox()
    let repeatedHour = (10..<40).map { minute in "[2025-10-26 02:\(minute)] Awake\n" }.joined()

    let text = try sandbox.ctl("import", "--dry-run", "-", input: repeatedHour)
    let json = try sandbox.ctl("import", "--json", "-", input: repeatedHour).json

    #expect(text.lines.count { $0.contains("happened twice") } == 10)
    #expect(text.output.contains("20 more on single rows"))
    #expect(json["remarks"].array?.count == 30)
  }
}
