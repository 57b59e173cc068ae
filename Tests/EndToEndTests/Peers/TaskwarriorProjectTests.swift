import Core
import Harness
import Testing

/// The same projects in the real Taskwarrior and in Vigil.
struct TaskwarriorProjectTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.write(
      "data.location=~/.task\nconfirmation=off\nverbose=nothing\nbulk=0\ndependency.confirmation=off\n",
      to: ".taskrc")
    try sandbox.shell(
      """
      mkdir .task
      task add Plan project:work
      task add Draft project:work.acme depends:1
      task add Send project:work.acme.billing +billing depends:2
      task add Bill project:work.beta +billing
      task add Close project:work.beta depends:3,4
      task add Later project:work scheduled:today+9d
      task add Paint project:home.kitchen
      task export | ctl import -
      """)
  }

  @Test(arguments: [
    ("+READY", "", 3), ("+BLOCKED", "blocked", 3), ("project:work", "+work --all", 6),
    ("project:work.acme", "project:work.acme --all", 2), ("project:work +READY", "project:work", 2),
    ("project.not:work", "-work", 1), ("+SCHEDULED", "waiting", 1),
  ])
  func aFilterFindsTheSame(theirFilter: String, ourFilter: String, count: Int) throws {
    #expect(try ours(ourFilter) == theirs(theirFilter))
    #expect(try ours(ourFilter).count == count)
  }

  @Test(arguments: [
    ("/Plan/ done", "Plan done"), ("/Plan/ delete", "Plan rm"),
    ("project:work.acme done", "+work.acme done --yes"),
    ("project:work.beta modify depends:", "+work.beta edit after:none --yes"),
    ("/Paint/ modify depends:4", "Paint edit after:4"),
  ])
  func aChangeLeavesTheSameReadyBlockedAndDone(theirWords: String, ourWords: String) throws {
    let before = try lists(
      in: theirs, "+READY", "+BLOCKED +PENDING", "+COMPLETED end.after:yesterday")
    try sandbox.shell("task \(theirWords); ctl todo \(ourWords)")
    let after = try lists(
      in: theirs, "+READY", "+BLOCKED +PENDING", "+COMPLETED end.after:yesterday")
    #expect(after != before)
    #expect(try lists(in: ours, "", "blocked", "done:2d") == after)
  }

  @Test func bothRefuseACircle() throws {
    #expect(try sandbox.shell("task 1 modify depends:5", status: 2).errors.contains("Circular"))
    #expect(try sandbox.shell("ctl todo 1 edit after:5", status: 1).errors.contains("circle"))
  }

  private func lists(in program: (String) throws -> [String], _ filters: String...) throws
    -> [[String]]
  {
    try filters.map(program)
  }

  private func theirs(_ filter: String) throws -> [String] {
    try sandbox.shell("task \(filter) export | jq -r '.[].description'").lines.sorted()
  }

  private func ours(_ filter: String) throws -> [String] {
    try sandbox.shell("ctl todo \(filter) --template '{text}'").lines.sorted()
  }
}
