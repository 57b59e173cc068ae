import Core
import Harness
import Testing

/// The short commands for the fast and other timers, and the view of the day.
struct EverydayCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: [
    ("start", 16, 0),
    ("start 36h", 36, 0),
    ("start 16/8", 16, 0),
    ("start 18:6 2h ago", 18, 120),
    ("start 18h 30m ago", 18, 30),
    ("start 90 min ago omad", 23, 90),
    ("start for 20 hours", 20, 0),
    ("start -2h", 16, 120),
    ("begin --goal 14:10", 14, 0),
  ])
  func startTakesAGoalAndATime(typed: String, hours: Int, minutesAgo: Int) throws {
    try ctl(typed)
    let status = try ctl("status --json").json
    #expect(status["goal"].int == hours * Length.hour)
    #expect(try Int(json: status["elapsed"]) / Length.minute == minutesAgo)
  }

  @Test(arguments: [
    ("start 14:10", #"--at 14:10" gives the time. "ctl start --goal 14:10" gives the goal."#),
    ("start 1h 30m ago", "could be a goal or a time"),
    ("start 16", "needs a unit"),
    ("start yesterday", "no time"),
    ("start 18h --goal 20h", "twice"),
    ("start tea", "ctl timer tea 4m"),
    ("start goal=16h", "ctl send"),
    ("stop felt fine", "--note"),
    ("stop 16h", "+16h"),
    ("timer 5m", "name comes first"),
    ("timer stop tea", #""ctl stop tea""#),
    ("history edit last 12:45", "--end"),
    ("history --note x", "add and edit"),
    ("history add 20:00 yesterday 12:00", #"Put "to""#),
    ("history add dec 1 20:00 16h", "+16h"),
    ("adjust end 12:45", "history edit last --end"),
    ("adjust --end 12:45", "history edit last --end"),
    ("timer egg 3:30", "3m30s or 3h30m"),
    ("timer pizza 12:12", "12m12s or 12h12m"),
    ("timer green tea 4m", "one word"),
    ("todo add Tax --due friday", "due:friday"),
    ("journal --edit", "ctl journal edit"),
    ("log 5", "-n 5"),
    ("summary", #""ctl timesheet""#),
  ])
  func aGuessThatCannotBeReadChangesNothing(typed: String, advice: String) throws {
    #expect(try ctl(typed, status: 2).errors.contains(advice))
    #expect(try sandbox.rev == 0)
  }

  @Test func anHourAloneIsNoTime() throws {
    #expect(try ctl("start at 8", status: 1).errors.contains("5pm or 17:00"))
    #expect(try sandbox.rev == 0)
  }

  @Test func aGoalGivenToStartIsForThatFastOnly() throws {
    for typed in ["goal 18h", "start 36h", "stop", "start"] {
      try ctl(typed)
    }
    #expect(try sandbox.get("/timers/fast/goal") == 64800)
    #expect(try ctl("goal").output == "The goal of the fast is 18h.\n")
  }

  @Test(arguments: ["stop", "finish"])
  func stopTakesATimeAndANote(name: String) throws {
    try ctl("start 2026-01-05 20:00")
    let record = try ctl("\(name) Jan 6 2026 12:30 --note fine --json").json["record"]
    #expect(record["end"] == "2026-01-06T11:30:00Z")
    #expect(record["note"] == "fine")
  }

  @Test func theCommandForAForgottenFastEndsItAtItsGoal() throws {
    try ctl("start 2026-01-05 20:00")
    let advice = try ctl("start", status: 1).errors
    let command = try #require(advice.split(separator: "\"").first { $0.hasPrefix("ctl stop") })
    try sandbox.shell(String(command))
    #expect(try ctl("history --json").json.array?.map { $0["length"] } == [57600])
  }

  @Test func anotherTimerGoesByItsName() throws {
    let steps = [
      ("timer tea 4m", "running"), ("pause", "paused"), ("resume", "running"),
      ("pause tea", "paused"), ("toggle tea", "running"), ("stop tea", "finished"),
      ("timer tea", "running"), ("cancel tea", "idle"), ("start tea", "running"),
    ]
    for (typed, phase) in steps {
      try ctl(typed)
      #expect(try sandbox.get("/timers/tea/phase") == phase.json, "after \(typed)")
    }
    #expect(try sandbox.get("/timers/fast/phase") == "idle")
  }

  @Test func ofSeveralTimersOneHasToBeNamed() throws {
    try ctl("timer tea 4m")
    try ctl("timer work 25 min")
    #expect(try ctl("pause", status: 2).errors.contains(#""tea" and "work" are running"#))
  }

  @Test func byItselfItShowsTheDay() throws {
    let commands = [
      "start 2h ago", "timer tea 4m", "todo add Salt due:today", "todo add Maps due:next week",
    ]
    for typed in commands {
      try ctl(typed)
    }
    let lines = try ctl("").lines
    #expect(lines[0].hasSuffix("12% running"))
    #expect(lines[4].hasSuffix("of 4m"))
    #expect(lines.suffix(3) == ["Due", "#1 today: Salt", "and 1 more open"])
    #expect(try ctl("--json").json["due"].array?.map { $0["text"] } == ["Salt"])
  }

  @Test func daysAfterAFastItIsNoLongerShownAsDone() throws {
    try ctl("start 10296h ago")
    try ctl("stop +10h")
    #expect(try ctl("bar --once").output == "428d 14h since fast\n")
    #expect(try ctl("bar --once --for waybar").json["class"] == "finished")
    #expect(try ctl("").output.contains("Since last 428d 14h"))
  }

  @Test func theLogIsInPlainWords() throws {
    for typed in ["toggle", "todo add Salt", "todo add Tea", "todo done 1 2", "undo"] {
      try ctl(typed)
    }
    let changes = try ctl("log").lines.dropFirst().map {
      $0.words.dropFirst(3).joined(separator: " ")
    }
    let expected = [
      "started the fast", "added to-do #1", "added to-do #2", "completed to-do ×2",
      "undo: a group of 2 actions",
    ]
    #expect(changes == expected)
  }

  @Test func completingADoneTodoAmongOthersSaysSo() throws {
    for typed in ["todo add Salt", "todo add Tea", "todo done 1"] {
      try ctl(typed)
    }
    let expected = [
      #"Nothing changed: to-do #1, "Salt", was already done."#, #"Completed to-do #2: "Tea"."#,
    ]
    #expect(try ctl("todo done 1 2").lines == expected)
  }

  @Test func aDueDateMayTakeSeveralWords() throws {
    let item = try ctl("todo add Call due:5 jan 2031 17:00 on the way --json").json["result"]
    #expect(item["dueAt"] == "2031-01-05T16:00:00Z")
    #expect(item["text"] == "Call on the way")
  }

  @Test(arguments: [
    ("Run due:5 jan 2031 morning +sport", "Run", "2031-01-05T08:00:00Z"),
    ("due:5 jan 2031 morning run", "morning run", JSON.null),
    ("Meet due:5 jan 2031 at 5 Main Street", "Meet at 5 Main Street", .null),
  ])
  func vagueWordsBelongToADueDateOnlyIfNoTextFollows(typed: String, text: String, time: JSON) throws
  {
    let item = try ctl("todo add \(typed) --json").json["result"]
    #expect(item["text"] == text.json)
    #expect(item["dueAt"] == time)
  }

  @Test func aDueDateWithoutItsColonIsPointedOut() throws {
    #expect(try ctl("todo add Dentist due tomorrow 3pm").errors.contains("due:tomorrow 3pm"))
    #expect(try ctl("todo add Pay what is due").errors == "")
  }

  @Test(arguments: ["history", "todo", "journal", "log", "tags", "timer", "stats --by week"])
  func aLimitWorksOnAnyList(list: String) throws {
    try Workload.fill(sandbox, fasts: 30, todos: 5, entries: 5)
    try ctl("timer tea 4m")
    try ctl("timer work 25m")
    #expect(try ctl("\(list) -n 2 --json").json.array?.count == 2)
    #expect(try ctl("\(list) -n1 --json").json.array?.count == 1)
  }

  @Test func aYearAfterReportIsNoFileName() throws {
    #expect(try ctl("report 2025").output.contains("2025</title>"))
  }

  @Test func aDayAfterWeatherIsNoPlace() throws {
    let server = try WebServer { _ in .send(404, "") }
    try sandbox.configure("[weather]\nurl = \(server.url)\ngeocoding_url = \(server.url)")
    #expect(try ctl("weather tomorrow", status: 1).errors.contains("No place is set"))
  }

  @Test func aPlaceThatIsTriedAgainSaysSo() throws {
    let server = try WebServer { _ in .send(503, "") }
    try sandbox.configure("[weather]\nurl = \(server.url)\ngeocoding_url = \(server.url)")
    #expect(try ctl("weather Berlin", status: 1).errors.contains("keeps trying"))
  }

  @discardableResult
  private func ctl(_ typed: String, status: Int32 = 0) throws -> Child {
    try sandbox.run(["ctl"] + typed.words, status: status)
  }
}
