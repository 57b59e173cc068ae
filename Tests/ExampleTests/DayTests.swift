import Core
import Harness
import Posix
import Testing

/// `Examples/Day/day.py` has only the socket, and must come to the same results as `ctl`.
struct DayTests {
  private static let program = Project.root + "/Examples/Day/day.py"

  /// The command of `ctl`, the grammar of `parse`, and the words that both are given.
  private static let typed = [
    ("todo add", "todo", "Buy salt +shop due:today pri:A"),
    ("todo add", "todo", "Pay rent due:2026-01-05 17:00 repeat:monthly"),
    ("todo add", "todo", "Bins due:next friday wait:tomorrow"),
    ("journal", "entry", "yesterday 9pm: Walked with @dog, felt @good."),
    ("measure", "measurement", "weight 12st 11lb yesterday 7am"),
    ("measure", "measurement", "water 250 yesterday noon"),
    ("history add", "history", "Jan 5 2026 20:00 12:45"),
    ("start", "start", "18:6 Jan 7 2026 8pm"),
    ("stop", "finish", "+17h"),
    ("start", "start", "yesterday 00:00"),
  ]

  let withCtl: Sandbox
  let withPython: Sandbox

  init() throws {
    withCtl = try Sandbox()
    withPython = try Sandbox()
    for (command, grammar, words) in Self.typed {
      try withCtl.shell("ctl \(command) \(words)")
      try withPython.run([Self.program, grammar] + words.words)
    }
  }

  @Test func itIsUnderAHundredLines() throws {
    let count = try withPython.shell("wc -l <'\(Self.program)'").output.trimmed
    #expect(try #require(Int(count)) < 100)
  }

  @Test(arguments: [
    ("/todos", 3), ("/entries", 1), ("/measurements", 2), ("/history", 2), ("/tags", 3),
    ("/timers", 1),
  ])
  func itStoresTheSameRecords(pointer: String, count: Int) throws {
    let expected = try records(pointer, in: withCtl)
    #expect(expected.count == count)
    #expect(try records(pointer, in: withPython) == expected)
  }

  @Test func itShowsTheSameDay() throws {
    try withCtl.ctl("timer", "tea", "1h")
    let shown = try withCtl.run([Self.program]).lines
    let screen = try withCtl.ctl().output
    let day = try String(json: withCtl.ctl("today", "--json").json["day"])

    #expect(shown.first?.hasPrefix("\(day): fast reached, ") == true)
    #expect(shown.first?.hasSuffix(" of 16:00") == true)
    #expect(
      shown.dropFirst() == [
        "tea: running", "#2 overdue: Pay rent", "#1 due: Buy salt", "2 open", "Weight: 81.2 kg",
      ])
    for fact in ["goal reached", "16h", "tea", "#2 overdue", "#1 today", "Weight: 81.2 kg"] {
      #expect(screen.contains(fact))
    }
    #expect(!screen.contains("Bins"))
  }

  @Test func itReportsARefusalInTheDaemonsWords() throws {
    let errors = try withPython.run([Self.program, "start"], status: 1).errors
    #expect(errors.hasPrefix("The fast is already running."))
    #expect(!errors.contains("ctl"))
  }

  /// Without the members that tell when and under which id a record was made.
  private func records(_ pointer: String, in sandbox: Sandbox) throws -> [String] {
    let incidental = ["id", "run", "record", "series", "created", "altered"]
    let records = try sandbox.records(pointer).map { record in
      incidental.reduce(record) { record, member in record.with(member, nil) }
    }
    return records.map(\.description).sorted()
  }
}
