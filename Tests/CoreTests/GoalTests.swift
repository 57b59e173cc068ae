import Core
import Testing

struct GoalTests {
  @Test(arguments: [
    ("16h", 57600), ("16h30m", 59400), ("16.5h", 59400), ("90m", 5400), ("2s", 2), ("3d", 259_200),
    ("16:8", 57600), ("16/8", 57600), ("trf16", 57600), ("TRF18", 64800), ("trf20", 72000),
    ("omad", 82800),
    ("366d", 31_622_400), ("1 hour 5 min", 3900),
  ])
  func readsAGoal(text: String, seconds: Int) throws {
    #expect(try Length.goal(text) == seconds)
  }

  @Test(arguments: [
    ("16:30", "16h30m"),
    ("16", "needs a unit"),
    ("0s", "1 second"),
    ("367d", "366 days"),
    ("-1h", "not a duration"),
    ("1m1h", "not a duration"),
    ("nan", "not a duration"),
    ("", "not a duration"),
  ])
  func refusesAGoalWithItsReason(text: String, reason: String) throws {
    let refusal = try #require(throws: Refusal.self) { try Length.goal(text) }
    #expect(refusal.message.contains(reason))
  }
}
