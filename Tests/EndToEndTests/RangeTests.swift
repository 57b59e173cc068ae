import Core
import Harness
import Testing

/// `ctl report` and `ctl export` with a range, on a store with one of everything in each of 3 months.
struct RangeTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      """
      for month in 2023-12 2025-02 2025-03; do
        ctl history add "$month-10 20:00" +16h; ctl weight 80 "$month-11"
        ctl journal --at "$month-12 09:00" "Entry of $month" "@tag$month"
        ctl todo add "Errand of $month" "due:$month-13"
      done
      """)
  }

  @Test(arguments: [
    ("2025-03", "in March 2025", 1),
    ("feb 5 2025 to mar 20 2025", "from Wed 5 Feb to Thu 20 Mar 2025", 2),
    ("--from 2023-12-01 --to 2025-02-28", "from Fri 1 Dec 2023 to Fri 28 Feb 2025", 2),
  ])
  func aReportHasOnlyItsRange(range: String, title: String, fasts: Int) throws {
    let page = try sandbox.shell("ctl report \(range)").output
    #expect(page.contains("<h1>Fasts \(title)</h1>"))
    #expect(page.split(separator: "<td>16:00</td>").count - 1 == fasts)
  }

  @Test func aFileMayFollowTheRange() throws {
    let output = try sandbox.ctl("report", "mar", "2025", "march.html").output
    #expect(output == "Wrote march.html, with 1 fast and 1 weight from 2025-03.\n")
  }

  @Test(arguments: ["2025-13", "2025-W60", "last wek"])
  func aMistypedRangeIsNoFileName(range: String) throws {
    let errors = try sandbox.shell("ctl report \(range)", status: 2).errors
    #expect(errors.contains("is not a day or a range"))
  }

  @Test(arguments: ["json", "csv", "ics", "todotxt", "markdown", "measurements"])
  func anExportHasNothingFromOutsideItsRange(format: String) throws {
    let text = try sandbox.ctl("export", "2025-02", "--format", format).output
    #expect(text.contains("2025-02"))
    #expect(!["2025-03", "202503", "2023-12", "202312"].contains { text.contains($0) })
  }

  @Test func anExportOfARangeImports() throws {
    let other = try Sandbox()
    try sandbox.ctl("plan", "daily", "16h", "--from", "2025-01-01")
    let export = try sandbox.ctl("export", "--from", "2025-03-01").output
    #expect(
      try other.ctl("import", "-", input: export).output.contains("Changes to the plan: 1 added"))
    for kind in ["history", "entries", "todos", "measurements", "tags"] {
      #expect(try other.records("/" + kind).count == 1)
    }
  }
}
