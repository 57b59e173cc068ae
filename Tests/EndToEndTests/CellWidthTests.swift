import Core
import Harness
import Testing

/// How many columns `ctl` counts for text that is not ASCII.
struct CellWidthTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: [
    ("e\u{301}", 1),
    ("日本", 4),
    ("\u{1112}\u{1161}\u{11AB}", 2),
    ("का", 2),
    ("😀", 2),
    ("👍🏽", 2),
    ("👨‍👩‍👧", 2),
    ("🇩🇪", 2),
    ("☁", 1),
    ("☁\u{FE0F}", 2),
    ("1\u{FE0F}\u{20E3}", 2),
  ])
  func aCellIsPaddedByItsWidthOnATerminal(text: String, width: Int) throws {
    try sandbox.send(["action": "todo.add", "text": text.json, "tags": ["a"]])
    let padding = String(repeating: " ", count: "To-do".count - width)
    #expect(try sandbox.ctl("todo").lines.last == "1  \(text)\(padding)  +a")
  }
}
