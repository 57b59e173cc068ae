import Core
import Harness
import Testing

/// `ctl journal`, and where its entries show.
struct JournalEntryTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func anEntryShowsWithItsFastInTheHistory() throws {
    try writeDuringAFast()
    let history = try sandbox.ctl("history").output
    #expect(history.contains("From a pipe"))
  }

  @Test func theReportEscapesAnEntry() throws {
    try writeDuringAFast()
    let report = try sandbox.ctl("report").output
    #expect(report.contains("Slept &lt;b&gt;well"))
  }

  @Test func aSearchFindsATagAndAWordInAnyCase() throws {
    try writeDuringAFast()
    let found = try sandbox.ctl("journal", "search", "@sleep", "WELL", "--json").json
    let entries = try #require(found.array)
    try #require(entries.count == 1)
    #expect(entries[0]["tags"] == ["sleep"])
  }

  @Test func textFromTheEditorOutlivesAMissingDaemon() throws {
    try sandbox.write("#!/bin/sh\necho 'Typed at length' >>\"$1\"\n", to: "editor")
    sandbox.environment["EDITOR"] = sandbox.root + "/editor"
    try sandbox.daemon.stop()

    let message = try sandbox.ctl("journal", "add", status: 3).errors.lines[0]
    let parts = message.split(separator: "To store it: ")
    try #require(parts.count == 2)
    let advisedCommand = String(parts[1])
    try sandbox.start()
    let output = try sandbox.shell(advisedCommand).output

    #expect(output.contains("Typed at length"))
  }

  private func writeDuringAFast() throws {
    try sandbox.ctl("send", "start", "at=2h ago")
    try sandbox.ctl("journal", "Slept", "<b>well</b>.", "@sleep")
    try sandbox.ctl("journal", input: "From a pipe\n")
    try sandbox.ctl("send", "finish")
  }
}
