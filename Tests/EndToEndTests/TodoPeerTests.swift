import Core
import Harness
import Testing

/// To-dos against the real Taskwarrior, and against Python's reading of a calendar.
struct TodoPeerTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.write("data.location=~/.task\nconfirmation=off\nverbose=nothing\n", to: ".taskrc")
  }

  @Test func whatIsOpenAndHiddenInTaskwarriorIsSoHere() throws {
    try sandbox.shell(
      """
      mkdir .task
      task add Plain
      task add Urgent priority:H due:today+3d
      task add Hidden wait:today+40d
      task add Someday wait:someday
      task add Appeared wait:today-2d
      task add Behind due:today-20d recur:weekly
      task add Ahead due:today+30d wait:today+28d recur:monthly
      task add Finished && task description:Finished done
      task add Dropped && task description:Dropped delete
      task list
      task export | ctl import -
      """)

    let open = try descriptions("task +PENDING -WAITING export")
    #expect(open == ["Appeared", "Behind", "Plain", "Urgent"])
    #expect(try texts("--filter", "active") == open)

    let hidden = try descriptions("task +WAITING -PARENT export")
    #expect(hidden == ["Ahead", "Hidden", "Someday"])
    #expect(try texts("waiting") == hidden)
  }

  @Test(arguments: [
    ("2099-01-31", "monthly"), ("2099-01-30", "monthly"), ("2096-02-29", "yearly"),
    ("2099-01-01", "weekdays"), ("2099-03-20 17:00", "weekly"), ("2099-08-31", "6mo"),
    ("2099-01-15", "monthly"), ("2099-02-01", "monthly"), ("2099-03-01", "yearly"),
    ("2099-01-05", "weekly"), ("2099-02-01 00:00", "monthly"), ("2099-04-30", "eom"),
    ("2099-01-05", "mon,wed,fri"), ("2099-01-06 18:00", "tue,sun"),
  ])
  func aCalendarAppRepeatsItOnTheSameDays(due: String, rule: String) throws {
    try sandbox.ctl("todo", "add", "Rent", "due:" + due, "repeat:" + rule)
    let theirs = try sandbox.shell(
      """
      ctl export --format ics > export
      /usr/bin/python3 - <<'END'
      import datetime, icalendar
      from dateutil import rrule
      todo = icalendar.Calendar.from_ical(open("export", "rb").read()).walk("VTODO")[0]
      start, due = (datetime.datetime.fromisoformat(todo[name].dt.isoformat()) for name in ("dtstart", "due"))
      assert start < due and type(todo["dtstart"].dt) == type(todo["due"].dt)
      for time in rrule.rrulestr(todo["rrule"].to_ical().decode(), dtstart=start)[:6]:
          print((time + (due - start)).date())
      END
      """
    ).lines

    let ours = try theirs.map { _ in
      try sandbox.send(["action": "todo.update", "id": "last", "completed": true])["result"]["due"]
    }
    #expect(ours.count == 6)
    #expect(ours == theirs.map(\.json))
  }

  /// Taskwarrior has a series several times over, so each description counts once.
  private func descriptions(_ command: String) throws -> [String] {
    let tasks = try [JSON](json: sandbox.shell(command).json)
    return Set(tasks.compactMap { $0["description"].string }).sorted()
  }

  private func texts(_ words: String...) throws -> [String] {
    let listed = try sandbox.run(["ctl", "todo", "--json"] + words).json
    return try [Item](json: listed).map(\.text).sorted()
  }
}
