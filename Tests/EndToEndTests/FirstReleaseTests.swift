import Core
import Harness
import Testing

/// What the first release wrote and promised, which every later one must still open and run.
struct FirstReleaseTests {
  private static let fixtures = Project.root + "/Tests/Fixtures/Release1"

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.daemon.stop()
    try sandbox.shell("rm -r \(sandbox.data)/*; cp \(Self.fixtures)/vigil.db \(sandbox.data)")
    try sandbox.start()
  }

  @Test func itsDatabaseOpensWithNothingChangedOrLost() throws {
    let stored = try JSON(parsing: Project.text(Self.fixtures + "/state.json"))
    let differences = try stored.patch(to: sandbox.get(""))
    let changesAndLosses = differences.filter { $0["op"] != "add" }
    #expect(changesAndLosses == [])
  }

  @Test func itsScriptStillPasses() throws {
    let lines = try sandbox.run([Self.fixtures + "/script"]).lines
    #expect(lines.last == "passed")
  }
}
