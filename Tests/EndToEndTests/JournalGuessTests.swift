import Core
import Harness
import Testing

/// What people who know jrnl type. Entry #1 is old and tagged, and #2 is from today.
struct JournalGuessTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("journal", "add", "Slept well @sleep", "--at", "2025-07-14 08:00")
    try sandbox.ctl("journal", "add", "A long walk")
  }

  @Test(arguments: [
    ("-n 1", ["#2"]), ("-1", ["#2"]), ("@sleep", ["#1"]), ("today", ["#2"]), ("2025-07", ["#1"]),
    ("@sleep 2025", ["#1"]), ("show 1", ["#1"]), ("2", ["#2"]), ("last", ["#2"]),
    ("show", ["#1", "#2"]), ("-from 2025 -to 2025", ["#1"]), ("-on today", ["#2"]),
    ("-contains walk", ["#2"]), ("walk -n 5", ["#2"]), ("list today", ["#2"]), ("last year @x", []),
    ("--on 2025-07-01 to 2025-07-20", ["#1"]), ("--from jul 1 2025 to today", ["#1", "#2"]),
    ("--on since yesterday walk", ["#2"]),
  ])
  func aGuessAtAListAddsNothing(typed: String, expected: [String]) throws {
    let output = try sandbox.run(["ctl", "journal"] + typed.words).output
    #expect(output.words.filter { $0.hasPrefix("#") } == expected)
    #expect(try sandbox.rev == 2)
  }

  @Test(arguments: ["delete 2", "rm last", "remove 2"])
  func anEntryIsRemovedByItsNumber(typed: String) throws {
    try sandbox.run(["ctl", "journal"] + typed.words)
    #expect(try texts() == ["Slept well @sleep"])
  }

  @Test(arguments: [
    "-contians tea", "--starred", "-n", "lsit", "delet 2", "delete", "export", "-n five",
  ])
  func aGuessThatCannotBeReadIsRefused(typed: String) throws {
    try sandbox.run(["ctl", "journal"] + typed.words, status: 2)
    #expect(try sandbox.rev == 2)
  }

  @Test(arguments: [
    (["add", "-n", "5"], "-n 5"), (["add", "today"], "today"), (["show 1"], "show 1"),
    (["@sleep was good"], "@sleep was good"), (["yesterday: quoted"], "yesterday: quoted"),
    (["-n 5 is text"], "-n 5 is text"), (["today", "was", "good"], "today was good"),
    (["delete", "old", "photos"], "delete old photos"), (["show", "was", "fun"], "show was fun"),
    (["-5", "degrees"], "-5 degrees"), (["Note:", "slow", "day"], "Note: slow day"),
    (["3d:", "printed"], "3d: printed"), (["lost", "keys"], "lost keys"),
  ])
  func textStaysText(words: [String], expected: String) throws {
    try sandbox.run(["ctl", "journal"] + words)
    #expect(try texts().last == expected)
  }

  @Test func aDayBeforeAColonDatesTheEntry() throws {
    let sentence = try sandbox.ctl("journal", "yesterday:", "Broke", "the", "fast").output
    #expect(sentence == "Added entry #3, yesterday 09:00: \"Broke the fast\".\n")
  }

  @Test func aPartOfADayIsKeptAsItsTime() throws {
    let sentence = try sandbox.ctl("journal", "last", "night:", "Slept", "badly").output
    #expect(sentence == "Added entry #3, yesterday 21:00: \"Slept badly\".\n")
  }

  @Test(arguments: [
    "ctl journal 'yesterday: Tea'", "ctl journal add yesterday: Tea",
    "echo yesterday: Tea | ctl journal",
  ])
  func aDayThatStaysTextSaysHowToDateTheEntry(line: String) throws {
    let remark = try sandbox.shell(line).errors
    let command = try #require(remark.split(separator: "entry: ").last)
    #expect(try sandbox.shell(String(command)).output.contains("#3, yesterday 09:00"))
  }

  @Test func pipedTextOutlivesATimeThatIsRefused() throws {
    let errors = try sandbox.shell("echo body | ctl journal --at soon || true").errors
    let command = try #require(errors.lines[0].split(separator: "store it: ").last)
    try sandbox.shell(String(command))
    #expect(try texts().last == "body")
  }

  @Test func aSearchThatFindsNothingSaysHowToWriteIt() throws {
    let notice = try sandbox.ctl("journal", "list", "of", "Ann's").output
    let command = try #require(notice.halves(at: ":")).after
    try sandbox.shell(command)
    #expect(try texts().last == "list of Ann's")
  }

  @Test func aSlipInATagIsNamed() throws {
    #expect(try sandbox.ctl("journal", "@slep").output.contains(#"The nearest is "sleep"."#))
  }

  @Test(arguments: [
    ("Title", "Title\nbody"), ("add Title", "Title\nbody"), ("--json", "body"), ("--tag x", "body"),
    ("@sleep", "body @sleep"), ("yesterday:", "body"), ("edit 2", "body"),
    ("Title -", "Title\nbody"),
  ])
  func pipedTextIsNotIgnored(typed: String, expected: String) throws {
    try sandbox.shell("echo body | ctl journal \(typed)")
    #expect(try texts().last == expected)
  }

  @Test func aLoopKeepsItsOwnInput() throws {
    let loop = try sandbox.shell(
      #"printf 'a b\nc d\n' | while read -r line; do ctl journal "$line"; done"#)
    #expect(try texts().suffix(2) == ["a b", "c d"])
    #expect(loop.errors.contains("was not read"))
  }

  @Test func aPipeThatStaysSilentHoldsNothingUp() throws {
    let list = try sandbox.shell("mkfifo silent; ctl journal --json <>silent; true")
    #expect(try list.json.array?.count == 2)
    #expect(list.errors.contains("nothing came"))
  }

  private func texts() throws -> [String] {
    let entries = try sandbox.records("/entries").map(Entry.init(json:))
    return entries.sorted { left, right in left.number < right.number }.map(\.text)
  }
}
