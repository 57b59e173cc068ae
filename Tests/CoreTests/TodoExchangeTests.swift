import Formats
import Testing

@testable import Core

/// Rules, waits and priorities on their way from other programs, and out to them and back.
struct TodoExchangeTests {
  private static let series: String = "00000000-1111-4222-8333-444444444444"

  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  // MARK: todo.txt

  @Test func todoTextHasRulesAndThresholds() throws {
    try bench.importing(importSample("todo-recurring.txt"))
    let expected: [JSON] = [
      ["text": "Pay rent", "due": "2025-04-01", "repeat": "monthly", "repeatFrom": "done"],
      ["text": "Renew passport", "priority": "A", "wait": "2099-01-01"],
    ]
    #expect(summaries(in: bench) == expected)
  }

  @Test func todoTextIsListedByPriority() throws {
    try bench.importing(importSample("todo-priorities.txt"))
    let texts = try [Item](json: bench.query("todos")).map(\.text)
    #expect(texts == ["Fix leak", "Oil gate", "Dust shelf"])
  }

  @Test(arguments: [
    ("rec:+2w", "2w", "due"), ("rec:3d", "3d", "done"), ("rec:+1b", "weekdays", "due"),
    ("rec:y", "yearly", "done"), ("rec:weekly", "weekly", "due"), ("recur:1m", "monthly", "due"),
  ])
  func aRuleInTodoTextIsRead(word: String, rule: String, origin: String) throws {
    try bench.importing("Bins \(word)")
    #expect(
      summaries(in: bench) == [["text": "Bins", "repeat": rule.json, "repeatFrom": origin.json]])
  }

  @Test(arguments: ["rec:3b", "rec:12h", "recur:often", "t:soon"])
  func whatTodoTextCannotHoldIsKeptAndNamed(word: String) throws {
    let file = try bench.importing("Bins \(word)").file
    #expect(summaries(in: bench) == [["text": "Bins \(word)".json]])
    #expect(file.remarks.count { $0.contains(word.quoted) } == 1)
  }

  @Test func aLineHasTheIdThatRelease1GaveIt() throws {
    try bench.importing("2025-03-01 Pay rent due:2025-04-01 rec:1m")
    let asText = Identifier.derived(from: #"1 "2025-03-01" "2025-04-01" Pay rent rec:1m"#)
    #expect(bench.state.todos.map(\.id) == [asText])
  }

  @Test func aDoneLineOfASeriesAddsNoSecond() throws {
    try bench.importing("x 2026-03-01 Bins due:2026-03-01 rec:1w\nBins due:2026-03-08 rec:1w")
    try bench.send("todo.update", ["id": 1, "completed": false])
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(bench.state.todos.count == 2)
  }

  // MARK: Taskwarrior

  @Test func taskwarriorsPrioritiesAreLetters() throws {
    try bench.importing(importSample("taskwarrior-priorities.json"))
    #expect(try [Item](json: bench.query("todos")).map(\.priority) == ["A", "B", "C"])
  }

  @Test func aSeriesIsItsEarliestPendingOccurrence() throws {
    let note: JSON = [["description": "the blue one"]]
    let file = try importTasks([
      template(due: "20260212T230000Z").with("mask", "+--"),
      occurrence(1, due: "20260212T230000Z").with("status", "completed"),
      occurrence(3, due: "20260226T230000Z").with("annotations", note),
      occurrence(2, due: "20260219T230000Z"),
    ])
    let expected: [JSON] = [
      ["text": "Bins", "completed": true, "due": "2026-02-13"],
      [
        "text": "Bins", "due": "2026-02-20", "repeat": "weekly", "repeatFrom": "due",
        "annotations": ["the blue one"],
      ],
    ]
    #expect(summaries(in: bench) == expected)
    #expect(file.remarks.count { $0.contains("open 2 times") } == 1)
  }

  @Test(arguments: [("", "2026-03-06"), ("++", "2026-03-20")])
  func aTemplateWithNothingPendingGivesItsNextDate(mask: String, due: String) throws {
    try importTasks([template(due: "20260305T230000Z").with("mask", mask.json)])
    #expect(bench.state.todos.map(\.due?.description) == [due])
  }

  @Test func aSeriesIsHiddenOnlyIfAllOfItIs() throws {
    try importTasks([
      occurrence(1, due: "20260219T230000Z").with("wait", "20990101T000000Z"),
      occurrence(2, due: "20260226T230000Z"),
    ])
    #expect(try [Item](json: bench.query("todos")).map(\.due?.description) == ["2026-02-27"])
  }

  @Test func aChangeToOneOccurrenceIsNamed() throws {
    let changed = occurrence(1, due: "20260307T230000Z").with("priority", "H")
    let file = try importTasks([template(due: "20260305T230000Z"), changed])
    #expect(file.remarks.map { $0.contains("in its priority and date") } == [true])
  }

  @Test func aFieldThatDoesNothingHereIsNamed() throws {
    let task: JSON = ["description": "Bins", "status": "pending", "until": "20990101T000000Z"]
    #expect(try importTasks([task]).remarks.map { $0.contains("\"until\"") } == [true])
  }

  @Test func aLaterExportAddsNoSecondOpenOne() throws {
    try importTasks([template(due: "20260305T230000Z")])
    try importTasks([template(due: "20260305T230000Z"), occurrence(2, due: "20260312T230000Z")])
    #expect(bench.state.todos.count == 1)
  }

  /// Taskwarrior's weekly task at midnight in summer falls at 23:00 of the day before in winter.
  @Test func taskwarriorsDriftAtAClockChangeIsUndone() throws {
    try importTasks([template(due: "20251022T220000Z"), occurrence(1, due: "20251029T220000Z")])
    #expect(summaries(in: bench).map { $0["due"] } == ["2025-10-30"])
    #expect(bench.state.todos.first?.dueAt == nil)
  }

  @Test func aMonthEndIsTakenFromTheTemplate() throws {
    try importTasks([
      template(due: "20270130T230000Z").with("recur", "monthly"),
      occurrence(1, due: "20270227T230000Z"),
    ])
    try bench.send("todo.update", ["id": 1, "completed": true])
    #expect(summaries(in: bench).last?["due"] == "2027-03-31")
  }

  @Test(arguments: [
    ("biweekly", "2w"), ("quarterly", "3mo"), ("P1Y", "yearly"), ("P2M", "2mo"), ("48h", "2d"),
    ("3months", "3mo"), ("2q", "6mo"), ("day", "daily"), ("semiannual", "6mo"),
  ])
  func taskwarriorsRulesAreRead(written: String, rule: String) throws {
    try importTasks([template(due: "20260305T230000Z").with("recur", written.json)])
    #expect(bench.state.todos.map(\.recurrence?.description) == [rule])
  }

  @Test(arguments: [
    ("recur", "12h", "recur:12h"), ("recur", "PT30M", "recur:PT30M"),
    ("until", "20270531T220000Z", "until:2027-06-01"),
  ])
  func whatATaskCannotHoldIsKeptAndNamed(member: String, value: String, word: String) throws {
    let file = try importTasks([template(due: "20260305T230000Z").with(member, value.json)])
    #expect(bench.state.todos.map(\.text) == ["Bins \(word)"])
    #expect(file.remarks.count { $0.contains(word.quoted) } == 1)
  }

  @Test func aSeriesPastItsEndHasNoneOpen() throws {
    let ended = template(due: "20260105T230000Z").with("until", "20260110T000000Z")
    try importTasks([ended.with("mask", "+")])
    #expect(bench.state.todos.isEmpty)
  }

  @Test func whatIsLeftOfADeletedSeriesDoesNotRepeat() throws {
    let deleted = template(due: "20260305T230000Z").with("status", "deleted")
    try importTasks([deleted, occurrence(1, due: "20260305T230000Z")])
    #expect(summaries(in: bench) == [["text": "Bins", "due": "2026-03-06"]])
  }

  // MARK: Calendars from other apps

  @Test func aCalendarsTasksAreRead() throws {
    try bench.importing(importSample("tasks.ics"))
    let expected: [JSON] = [
      [
        "text": "Pay rent, by transfer", "due": "2026-02-28", "priority": "A", "repeat": "monthly",
        "repeatFrom": "due", "repeatDay": 31,
      ],
      [
        "text": "Renew passport", "due": "2099-03-01", "dueAt": "2099-03-01T09:00:00Z",
        "wait": "2099-01-01", "annotations": ["Photos first", "Then the form"],
      ],
      ["text": "Sand the bench", "completed": true],
    ]
    #expect(summaries(in: bench) == expected)
  }

  @Test(arguments: [
    ("FREQ=WEEKLY;BYDAY=FR;WKST=SU", "weekly"), ("FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR", "weekdays"),
    ("freq=monthly;interval=2;bymonthday=6", "2mo"),
    ("FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=6", "yearly"),
  ])
  func aCalendarsRuleIsRead(written: String, rule: String) throws {
    try importTask("DUE;VALUE=DATE:20260306", "RRULE:" + written)
    #expect(bench.state.todos.map(\.recurrence?.description) == [rule])
  }

  @Test(arguments: [
    "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,FR", "FREQ=DAILY;COUNT=0", "FREQ=MONTHLY;BYDAY=1FR",
    "FREQ=HOURLY",
    "FREQ=MONTHLY;BYMONTHDAY=7", "FREQ=DAILY;INTERVAL=0", "nonsense",
  ])
  func aCalendarsRuleThatCannotBeHeldIsKeptAndNamed(written: String) throws {
    let file = try importTask("DUE;VALUE=DATE:20260306", "RRULE:" + written)
    #expect(
      summaries(in: bench) == [["text": "Bins, blue RRULE:\(written)".json, "due": "2026-03-06"]])
    #expect(file.remarks.count { $0.contains("cannot hold") } == 1)
  }

  @Test(
    arguments: [
      ("DTSTART;VALUE=DATE:20260305", "P1W", "2026-03-12", nil),
      ("DTSTART:20260305T080000Z", "P2DT1H30M", "2026-03-07", "2026-03-07T09:30:00Z"),
    ] as [(String, String, String, String?)])
  func aLengthFromTheStartIsADueDate(start: String, length: String, due: String, at: String?) throws
  {
    try importTask(start, "DURATION:" + length)
    let item = try #require(bench.state.todos.first)
    #expect([item.due?.description, item.dueAt?.description] == [due, at])
  }

  @Test func aCalendarsSeriesGoesOnAfterWhatIsDoneOrLeftOut() throws {
    try importTask(
      "DTSTART:20260213T160000Z", "DUE:20260213T160000Z", "RRULE:FREQ=WEEKLY",
      "EXDATE:20260220T160000Z", "END:VTODO", "BEGIN:VTODO", "UID:1@example.org", "SUMMARY:Bins",
      "RECURRENCE-ID:20260213T160000Z", "DUE:20260213T160000Z", "STATUS:COMPLETED")
    let dates = summaries(in: bench).map { [$0["due"], $0["completed"]] }
    #expect(dates == [["2026-02-27", .null], ["2026-02-13", true]])
  }

  @Test func whatACalendarHasBesideTasksIsNamed() throws {
    let file = try importTask(
      "DUE;TZID=\"Asia/Tokyo\":20260306T170000", "BEGIN:VALARM", "SUMMARY:Ring", "END:VALARM")
    #expect(summaries(in: bench).map { $0["text"] } == ["Bins, blue"])
    #expect(file.omissions.contains { $0.contains("1 alarm") })
    #expect(file.guesses.contains { $0.contains("Asia/Tokyo") })
  }

  @Test func aCalendarThatIsCutOffIsRefused() throws {
    let refusal = #expect(throws: Refusal.self) {
      try bench.importing("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Bins\n")
    }
    #expect(refusal?.message.contains("cut off") == true)
  }

  // MARK: Out and back

  @Test(
    arguments: [\Export.todoText, \Export.calendar] as [any KeyPath<Export, String> & Sendable])
  func everyToDoComesBackTheSame(format: any KeyPath<Export, String> & Sendable) throws {
    try addEveryKindOfSeries()
    let other = try Bench(at: "2026-03-02 07:00")
    let file = try other.importing(bench.export[keyPath: format]).file
    #expect(summaries(in: other) == summaries(in: bench))
    #expect(file.remarks == [])
  }

  @Test(
    arguments: [\Export.todoText, \Export.calendar] as [any KeyPath<Export, String> & Sendable])
  func anExportAddsNothingToItsOwnStore(format: any KeyPath<Export, String> & Sendable) throws {
    try addEveryKindOfSeries()
    #expect(try bench.importing(bench.export[keyPath: format]).result["added"] == 0)
  }

  private func addEveryKindOfSeries() throws {
    let dues: [JSON] = [
      .null, "2027-01-31", "2028-02-29", "2027-01-30T17:00:00+01:00", "2027-02-10",
      "2027-02-01T00:00:00+01:00", "2027-02-10T00:00:00+01:00",
    ]
    let waits: [JSON] = [.null, "2027-01-29", "2027-01-31", "2029-01-01"]
    let rules: [JSON] = [.null, "daily", "weekdays", "2w", "monthly", "yearly"]
    let priorities: [JSON] = [.null, "A", "B", "C", "D", "H", "Z"]
    var count = 0
    for due in dues {
      for wait in waits {
        for rule in rules {
          count += 1
          let origin: JSON = rule.isNull || !count.isMultiple(of: 5) ? .null : "done"
          try bench.send(
            "todo.add",
            [
              "text": "Chore; \(count)".json, "due": due, "wait": wait, "repeat": rule,
              "repeatFrom": origin, "priority": priorities[count % priorities.count],
            ])
          try bench.send("todo.update", ["id": "last", "completed": true])
        }
      }
    }
  }

  /// The fields that say what each to-do is, where they have a value, in the order of the numbers.
  private func summaries(in store: Bench) -> [JSON] {
    let fields = [
      "text", "completed", "due", "dueAt", "priority", "wait", "repeat", "repeatFrom", "repeatDay",
      "annotations",
    ]
    return store.state.todos.ordered(by: Item.byNumber).map { item in
      let members = fields.map { ($0, item.json[$0]) }.filter { !$1.isNull && $1 != false }
      return .object(JSONObject(members))
    }
  }

  private func template(due: String) -> JSON {
    [
      "uuid": Self.series.json, "description": "Bins", "status": "recurring", "recur": "weekly",
      "entry": "20250101T100000Z", "due": due.json,
    ]
  }

  private func occurrence(_ number: Int, due: String) -> JSON {
    template(due: due).with("status", "pending").with("parent", Self.series.json)
      .with("uuid", "0000000\(number)-1111-4222-8333-444444444444".json)
  }

  @discardableResult
  private func importTasks(_ tasks: [JSON]) throws -> Import {
    try bench.importing(tasks.json.description).file
  }

  @discardableResult
  private func importTask(_ properties: String...) throws -> Import {
    let task = ["BEGIN:VTODO", "UID:1@example.org", "SUMMARY:Bins\\, b", " lue"] + properties
    let lines = ["BEGIN:VCALENDAR"] + task + ["END:VTODO", "END:VCALENDAR"]
    return try bench.importing(lines.joined(separator: "\r\n")).file
  }
}
