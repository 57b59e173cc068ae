import Basics
import Testing

struct InstantTests {
  @Test(arguments: [
    "2026-03-01T20:00:00+01:00", "2026-03-01t19:00:00.999z", "2026-03-01 13:30:00-05:30",
  ])
  func readsAnyRFC3339(text: String) throws {
    #expect(try Instant(text).description == "2026-03-01T19:00:00Z")
  }
}
