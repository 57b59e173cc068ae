import Core
import Harness
import Testing

/// What can be typed after `ctl todo`.
struct TodoCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      """
      ctl todo add Late due:2020-01-03 pri:A +home
      ctl todo add Now due:today +work
      ctl todo add Soon due:3d pri:A +home
      ctl todo add Far due:2099-01-01 repeat:yearly
      ctl todo add Hidden wait:2099-01-01 +home
      ctl todo add Loose
      """)
  }

  @Test(arguments: [
    ("", [1, 2, 3, 4, 6]), ("overdue", [1]), ("due:today", [2]), ("due:week", [2, 3]),
    ("waiting", [5]), ("pri:a", [1, 3]), ("+home", [1, 3]), ("-home", [2, 4, 6]),
    ("due:week pri:A +home -work soon", [3]), ("due:none", [6]), ("repeating", [4]),
    ("due:jan 2099", [4]), ("--all +home", [1, 3, 5]), ("list overdue -home", []),
    ("--contains waiting", []), ("-n 1", [1]), ("-tag", [1, 2, 3, 4, 6]),
  ])
  func filtersCombine(typed: String, expected: [Int]) throws {
    let listed = try sandbox.run(["ctl", "todo", "--json"] + typed.words).json
    #expect(try [Item](json: listed).map(\.number) == expected)
  }

  @Test(arguments: [
    ("3 done", [3]), ("done 4-6", [4, 5, 6]), ("done 4,5", [4, 5]), ("1,3-4 done", [1, 3, 4]),
    ("2 3 do", [2, 3]), ("done 5-999999999999", [5, 6]), ("done 2 2", [2]), ("last done", [6]),
  ])
  func numbersGoBeforeTheVerbOrAfter(typed: String, expected: [Int]) throws {
    try sandbox.run(["ctl", "todo"] + typed.words)
    #expect(try todos().filter(\.completed).map(\.number) == expected)
  }

  @Test(
    arguments: [
      ("done 6-4", 2), ("done 7-9", 1), ("done 4,9", 1), ("3 dnoe", 2), ("dnoe 4-6", 2),
      ("done", 2),
      ("annotate 3", 2), ("show 9", 1), ("add x repeat:often", 1), ("add x wait:tomorrow 17:00", 1),
      ("edit 1-2 New text", 2), ("due:whenever", 2), ("pri:high", 2), ("edit 6 repeatFrom:done", 1),
      ("edit 1 2 3 pri:B", 2), ("1 mod project:Home", 2), ("edit 1 Due:friday", 2),
      ("edit 1 rec:3b", 2), ("edit 1 (A)", 2),
    ] as [(String, Int32)])
  func aSlipChangesNothing(typed: String, status: Int32) throws {
    let before = try todos()
    try sandbox.run(["ctl", "todo"] + typed.words, status: status)
    #expect(try todos() == before)
  }

  @Test(
    arguments: [
      ("x repeat:2w repeatFrom:done", ["text": "x", "repeat": "2w", "repeatFrom": "done"]),
      ("x rec:1m", ["text": "x", "repeat": "monthly", "repeatFrom": "done"]),
      ("x rec:+1m", ["text": "x", "repeat": "monthly", "repeatFrom": "due"]),
      (
        "x repeat:every 2 weeks priority:H",
        ["text": "x", "repeat": "2w", "repeatFrom": "due", "priority": "A"]
      ),
      ("x wait:someday", ["text": "x", "wait": "9999-12-30"]),
      ("x recur:weekly", ["text": "x", "repeat": "weekly", "repeatFrom": "due"]),
      ("t:2099-01-05 x", ["text": "x", "wait": "2099-01-05"]),
      ("wait:jan 5 2099 x", ["text": "x", "wait": "2099-01-05"]),
      ("Buy t:shirt rec:3b", ["text": "Buy t:shirt rec:3b"]),
      ("Please wait: it is hot", ["text": "Please wait: it is hot"]),
    ] as [(String, JSON)])
  func fieldsAreTypedAmongTheWords(typed: String, expected: JSON) throws {
    let added = try sandbox.run(["ctl", "todo", "--json", "add"] + typed.words).json["result"]
    for field in ["text", "repeat", "repeatFrom", "wait", "priority"] {
      #expect(added[field] == expected[field])
    }
  }

  @Test(arguments: ["wait:", "wait:none", "t:"])
  func aWaitIsCleared(word: String) throws {
    let edited = try sandbox.ctl("todo", "5", "modify", word, "--json").json["result"]
    #expect([edited["text"], edited["wait"]] == ["Hidden", .null])
  }

  @Test(arguments: ["4", "3-4"])
  func completingSaysWhichComesNext(numbers: String) throws {
    let said = try sandbox.ctl("todo", "done", numbers).output
    #expect(said.contains("The next one is #7, due Fri 1 Jan 2100."))
  }

  @Test func anOptionIsUsedOrRefused() throws {
    try sandbox.shell("ctl todo add Tea; ctl todo edit last --tag drinks")
    #expect(try todos().last?.tags == ["drinks"])
    #expect(try sandbox.ctl("todo", "done", "last", "--all", status: 2).errors.contains("--all"))
  }

  @Test func reopenLastTakesBackDoneLast() throws {
    try sandbox.shell("ctl todo add Bins repeat:daily; ctl todo done last; ctl todo reopen last")
    #expect(try todos().filter(\.completed) == [])
  }

  @Test func undoSaysThatItTookBackACompletion() throws {
    try sandbox.ctl("todo", "done", "6")
    #expect(try sandbox.ctl("undo").lines == [#"Took back: completed to-do #6, "Loose"."#])
  }

  @Test func aMisspeltTagToLeaveOutIsPointedOut() throws {
    #expect(try sandbox.ctl("todo", "-hoem").output.contains(#"There is no tag "hoem""#))
  }

  @Test func aNoteIsShownWithItsToDo() throws {
    try sandbox.ctl("todo", "4", "annotate", "-n", "+1", "due:never")
    let lines = try sandbox.ctl("todo", "4").lines.map { $0.words.joined(separator: " ") }
    let expected = [
      "To-do #4, open", "Text Far", "Due Thu 1 Jan 2099", "Repeats yearly", "Note -n +1 due:never",
    ]
    #expect(Array(lines.prefix(5)) == expected)
  }

  @Test func peopleSeeWhatIsOpenAndScriptsSeeWhatTheyDid() throws {
    try sandbox.ctl("todo", "done", "6")
    let output = try sandbox.ctl("todo").output
    #expect(!output.contains("Loose"))
    #expect(output.hasSuffix("Add --all for 1 waiting and 1 completed.\n"))
    #expect(try [Item](json: sandbox.ctl("todo", "--json").json).last?.text == "Loose")
  }

  @Test func aListOfTodayMentionsWhatIsOverdue() throws {
    #expect(try sandbox.ctl("todo", "due:today").output.contains("1 is overdue"))
  }

  @Test func aHookGetsTheCompletedRecord() throws {
    try sandbox.hook("todo.done", "cat > ~/part && mv ~/part ~/input")
    try sandbox.ctl("todo", "done", "4")
    try eventually { (try? sandbox.read("input")) != nil }

    let events = try [JSON](json: JSON(parsing: sandbox.read("input"))["events"])
    let done = try #require(events.first { $0["name"] == "todo.done" })
    #expect(try Item(json: done["record"]) == todos()[3])
  }

  /// The zone is made up so that its midnight is a few seconds away.
  @Test func aWaitingToDoAppearsInARunningBar() throws {
    let fresh = try Sandbox(starts: false)
    let secondsToWait = 8
    let midnight = try #require(Int(fresh.shell("date +%s").output.trimmed)) + secondsToWait
    let hoursWest = Length.clock(midnight % Day.length, withSeconds: true)
    fresh.environment["TZ"] = "XXX" + hoursWest
    try fresh.start()
    let day = Day(number: midnight / Day.length)
    try fresh.send(["action": "todo.add", "text": "Hidden", "wait": day.json])

    let bar = try fresh.spawn(["ctl", "bar", "todos"])

    try eventually(equals: "1 to-do: Hidden") { bar.lines.last }
  }

  private func todos() throws -> [Item] {
    try [Item](json: sandbox.records("/todos").json).sorted { $0.number < $1.number }
  }
}
