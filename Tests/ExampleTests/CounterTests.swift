import Harness
import Testing

struct CounterTests {
  @Test func itPrintsTheCountAfterEachLineThatItKnows() throws {
    let sandbox = try Sandbox(starts: false)
    let counter = try sandbox.run([example("counter")], input: "+\n+\nx\n-\n")
    #expect(counter.lines == ["1", "2", "1"])
  }
}
