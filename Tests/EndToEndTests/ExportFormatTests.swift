import Core
import Harness
import Testing

/// What `ctl export` writes, as parsers that are not ours read it.
struct ExportFormatTests {
  /// It looks like a formula, needs quoting and folding, and tries to end an iCalendar event.
  private static let note = "=1+1, \"x\"; " + String(repeating: "日本", count: 40) + "\nEND:VEVENT"

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.send([
      "action": "history.add", "start": "2026-01-01T19:00:00Z", "end": "2026-01-02T11:00:00Z",
      "note": Self.note.json,
    ])
    try sandbox.send([
      "action": "todo.add", "text": Self.note.json, "due": "2999-01-01", "tags": ["a"],
    ])
  }

  @Test func aCalendarHasTheFastAndTheTodo() throws {
    let calendar = try export(
      "ics",
      readBy: """
        import icalendar, json
        event, todo = icalendar.Calendar.from_ical(open("export", "rb").read()).subcomponents
        print(json.dumps({
            "description": event["description"],
            "end": str(event["dtend"].dt),
            "summary": todo["summary"],
            "due": str(todo["due"].dt),
        }))
        """)
    #expect(calendar["description"].string == Self.note)
    #expect(calendar["end"] == "2026-01-02 11:00:00+00:00")
    #expect(calendar["summary"].string == Self.note)
    #expect(calendar["due"] == "2999-01-01")
  }

  @Test func theCalendarOfAnEmptyStoreHasAComponentButNoEventOrTask() throws {
    try sandbox.send(["action": "wipe", "confirm": true])

    let components = try export(
      "ics",
      readBy: """
        import icalendar, json
        calendar = icalendar.Calendar.from_ical(open("export", "rb").read())
        print(json.dumps([component.name for component in calendar.walk()]))
        """)

    #expect(components == ["VCALENDAR", "VTIMEZONE", "STANDARD"])
  }

  @Test(arguments: [
    ("A B C D E F H L M Z", [1, 5, 6, 7, 8, 9, 9, 9, 9, 9]),
    ("H M L", [1, 5, 9]),
  ])
  func prioritiesKeepTheirOrderInACalendar(letters: String, expected: [Int]) throws {
    for letter in letters.words {
      try sandbox.send(["action": "todo.add", "text": letter.json, "priority": letter.json])
    }

    let numbers = try export(
      "ics",
      readBy: """
        import icalendar, json
        todos = icalendar.Calendar.from_ical(open("export", "rb").read()).walk("VTODO")
        print(json.dumps({todo["summary"]: todo.get("priority") for todo in todos}))
        """)

    #expect(letters.words.map { numbers[$0].int } == expected)
  }

  @Test func aSpreadsheetTakesTheNoteForTextAndNotForAFormula() throws {
    let row = try export(
      "csv",
      readBy: """
        import csv, json
        row, = csv.DictReader(open("export", newline=""))
        print(json.dumps(row))
        """)
    #expect(row["note"].string == "'" + Self.note)
  }

  @Test func markdownHasTheTodoAsATask() throws {
    let markdown = try sandbox.ctl("export", "--format", "markdown").output
    #expect(markdown.contains("- [ ] =1+1"))
  }

  /// Writes the file `export`, and returns what a Python script prints about it.
  private func export(_ format: String, readBy script: String) throws -> JSON {
    try sandbox.shell("ctl export --format \(format) >export")
    return try sandbox.run(["/usr/bin/python3", "-c", script]).json
  }
}
