import Core
import Harness
import Testing

/// The same entries in the real jrnl and in Vigil.
@Suite(.needsJrnl)
struct JrnlTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    // At noon, today cannot end while a test runs.
    let hoursFromNoon = LocalTime(.now, offset: 0).hour - 12
    sandbox.environment["TZ"] = "UTC\(hoursFromNoon < 0 ? "" : "+")\(hoursFromNoon)"
    try sandbox.write(
      """
      journals:
        default: ~/journal.txt
      encrypt: false
      timeformat: '%F %H:%M'
      tagsymbols: '@'
      """,
      to: ".config/jrnl/jrnl.yaml")
    try sandbox.shell(
      """
      write() { time="$(date -d "$1" +%F) 08:30"; jrnl "$time: $2"; ctl journal add --at "$time" "$2"; }
      write '8 years ago' 'Green tea by the river @walk'
      write '4 years ago' 'A long day @Work @tired'
      write '4 years ago 3 days ago' 'Tea with the team @work'
      write '3 days ago' 'Nothing much'
      """)
  }

  @Test(arguments: [
    ("", "", 4), ("-today-in-history", "--on-this-day", 2), ("-not @work", "-work", 2),
    ("@WORK -not @tired", "@WORK -not @tired", 1), ("-contains tea", "search tea", 2),
    ("-contains tea -not @walk", "search tea -walk", 1), ("-n 1", "-n 1", 1),
    ("-not @work -not @walk", "-not @work -not @walk", 1),
  ])
  func aShortListIsTheSame(theirWords: String, ourWords: String, count: Int) throws {
    let theirs = try sandbox.shell("jrnl \(theirWords) --short").lines.map(\.words)
    let numbered = try sandbox.shell("ctl journal \(ourWords) --short").lines.map(\.words)
    #expect(numbered.map { Array($0.dropFirst()) } == theirs)
    #expect(theirs.count == count)
  }

  @Test func tagsInEitherCaseAreCountedAsOne() throws {
    let theirs = try sandbox.shell(
      "jrnl --format json | jq -r '.tags | to_entries[] | \"\\(.key) \\(.value)\"'")
    let ours = try sandbox.ctl("tags", "--template", "@{name} {entries}")
    #expect(Set(ours.lines.map { $0.lowercased() }) == Set(theirs.lines))
  }
}
