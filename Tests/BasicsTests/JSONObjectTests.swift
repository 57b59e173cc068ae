import Basics
import Testing

struct JSONObjectTests {
  @Test func keysThatDifferInAccentCompositionAreTwoKeys() {
    #expect(JSONObject([("\u{E9}", 1), ("e\u{301}", 2)]).count == 2)
  }
}
