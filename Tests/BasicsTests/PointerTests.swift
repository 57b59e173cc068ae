import Basics
import Testing

struct PointerTests {
  @Test func escapesItsSteps() {
    #expect(Pointer(steps: ["a/b", "m~n", "", "/\u{301}"]).description == "/a~1b/m~0n//~1\u{301}")
  }

  @Test func unescapesItsSteps() throws {
    #expect(try Pointer("/~01/\u{301}x").steps == ["~1", "\u{301}x"])
  }

  @Test(arguments: ["a", "/~", "/~2"])
  func refusesWhatIsNoPointer(text: String) {
    #expect(throws: Refusal.self) { try Pointer(text) }
  }
}
