import Core
import Harness
import Testing

struct SimultaneousEditTests {
  @Test(arguments: [("todo", "/todos", "+"), ("journal", "/entries", "--tag=")])
  func simultaneousEditsKeepEachTag(command: String, pointer: String, mark: String) throws {
    let sandbox = try Sandbox()
    try sandbox.shell(
      """
      for n in $(seq 30); do
        ctl \(command) add Salt
        ctl \(command) edit $n \(mark)a & first=$!
        ctl \(command) edit $n \(mark)b & second=$!
        wait $first
        wait $second
      done
      """)
    let tags = try sandbox.records(pointer).map { try [String](json: $0["tags"]).sorted() }
    #expect(tags == Array(repeating: ["a", "b"], count: 30))
  }
}
