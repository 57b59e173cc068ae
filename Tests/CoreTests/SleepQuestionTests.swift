import Testing

@testable import Core

/// The stopwatch has run since 09:00, and the machine has slept from 12:00 to 14:00.
struct SleepQuestionTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
    try bench.track("Report", at: "09:00")
    try wake(at: "14:00", afterHours: 2)
  }

  @Test func itAsksInANoticeAndInTheDay() throws {
    let notice = try #require(bench.state.notices.first)
    #expect(notice.summary == "Keep the 2h asleep?")
    #expect(
      try questions() == [
        #"This machine was asleep or off for 2h, from today 12:00, while tracking "Report"."#
      ])
  }

  @Test(
    arguments: [
      ("Keep it", ["09:00-15:00"]), ("Leave it out", ["09:00-12:00", "14:00-15:00"]),
      ("End the run there", ["09:00-12:00"]),
    ], [true, false])
  func anAnswerCountsWhetherOrNotTheRunHasEnded(answer: (String, [String]), hasEnded: Bool) throws {
    if hasEnded { try bench.track("stop", at: "15:00") }
    try bench.press(answer.0)
    if bench.state.stopwatch != nil { try bench.track("stop", at: "15:00") }
    #expect(bench.trackedRuns == answer.1.map { $0 + #" "Report""# })
    #expect(try questions() == [])
  }

  @Test func theNextStartLeavesTheQuestionOpen() throws {
    try bench.track("Mail", at: "14:00")
    #expect(try questions().count == 1)
    try bench.track("keep before", at: "14:05")
    #expect(bench.trackedRuns == [#"09:00-12:00 "Report""#])
    #expect(bench.state.stopwatch?.note == "Mail")
  }

  @Test(arguments: ["stop 12:30", "stop 11:00", "cancel"])
  func theUsersOwnCorrectionIsAnAnswer(words: String) throws {
    try bench.track(words, at: "14:10")
    #expect(try questions() == [])
    #expect(bench.state.notices.filter { $0.applies(to: bench.state) }.isEmpty)
  }

  @Test func undoAsksAgain() throws {
    try bench.track("keep awake", at: "14:10")
    try bench.undo()
    #expect(try questions().count == 1)
    #expect(bench.trackedRuns == [])
  }

  @Test(arguments: [true, false])
  func eachSleepHasItsOwnQuestion(earlierFirst: Bool) throws {
    let earlier = try #require(bench.state.latestSleep)
    try wake(at: "17:00", afterHours: 1)
    try bench.send("track.keep", ["keep": "awake", "sleep": earlierFirst ? earlier.id.json : nil])
    try bench.track("keep awake", at: "17:00")
    try bench.track("stop", at: "18:00")
    #expect(
      bench.trackedRuns.map { $0.prefix(11) } == ["09:00-12:00", "14:00-16:00", "17:00-18:00"])
  }

  @Test func aShortSleepCountsWithoutAQuestion() throws {
    try bench.track("keep all", at: "15:00")
    try bench.send(own: ResumeFromSuspend(secondsAsleep: 29 * Length.minute))
    #expect(try questions() == [])
  }

  private func wake(at time: String, afterHours hours: Int) throws {
    try bench.advance(to: "2026-03-02 " + time)
    try bench.send(own: ResumeFromSuspend(secondsAsleep: hours * Length.hour))
  }

  private func questions() throws -> [String] {
    try Today(json: bench.query("today")).problems.map(\.message)
  }
}
