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

  @Test func anEditBringsBackNoTagThatWasRenamedOrRemoved() throws {
    try sandbox.ctl("journal", "add", "Tea @one @two @three")
    try sandbox.ctl("send", "tag.remove", "name=one")
    try sandbox.ctl("send", "tag.rename", "name=two", "to=second")

    let edit = try sandbox.ctl("journal", "edit", "last", "Coffee @one @two @four", "--json")

    #expect(try edit.json["result"]["tags"] == ["second", "four"])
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

  @Test func textThatChangedWhileTheEditorWasOpenIsNotOverwritten() throws {
    try prepareEditor(#"ctl send entry.update id=1 text=Theirs; echo Mine >"$1""#)

    let errors = try sandbox.ctl("journal", "edit", "1", status: 1).errors

    #expect(
      errors.contains(#"was changed meanwhile, so it is not overwritten. It now says "Theirs"."#))
    #expect(try sandbox.records("/entries").first?["text"] == "Theirs")
    #expect(try sandbox.shell("cat \(sandbox.data)/drafts/*").output == "Mine\n")
  }

  @Test func textForAnEntryThatWasRemovedMeanwhileCanBeAddedAnew() throws {
    try prepareEditor(#"ctl send entry.remove id=1; echo Mine >"$1""#)
    let advice = try sandbox.ctl("journal", "edit", "1", status: 1).errors.lines[0]

    try sandbox.shell(String(#require(advice.split(separator: "To store it: ").last)))

    #expect(try sandbox.records("/entries").map { $0["text"] } == ["Mine"])
  }

  @Test func tagsThatChangedMeanwhileStay() throws {
    try prepareEditor(#"ctl send entry.update id=1 tags=theirs; echo Mine @mine >"$1""#)

    try sandbox.ctl("journal", "edit", "1")

    let entry = try #require(sandbox.records("/entries").first)
    #expect(entry["text"] == "Mine @mine")
    #expect(entry["tags"] == ["theirs", "mine"])
  }

  @Test func anEditorThatChangedNothingTakesNothingBack() throws {
    try prepareEditor("ctl send entry.update id=1 text=Theirs")
    try sandbox.ctl("journal", "edit", "1")
    #expect(try sandbox.records("/entries").first?["text"] == "Theirs")
  }

  /// Adds an entry, and makes a script the user's editor.
  private func prepareEditor(_ script: String) throws {
    try sandbox.ctl("journal", "add", "Original")
    try sandbox.write("#!/bin/sh\n\(script)\n", to: "editor")
    sandbox.environment["EDITOR"] = sandbox.root + "/editor"
  }

  private func writeDuringAFast() throws {
    try sandbox.ctl("send", "start", "at=2h ago")
    try sandbox.ctl("journal", "Slept", "<b>well</b>.", "@sleep")
    try sandbox.ctl("journal", input: "From a pipe\n")
    try sandbox.ctl("send", "finish")
  }
}
