import Testing

@testable import Core

/// Taps reach the laptop before or after the desktop's changes, and come to the same.
struct LateTapTests {
  /// What happened at that hour, on the phone or the desktop.
  enum Deed: Sendable {
    case tap(Tap.Button)
    case desk(String)
  }

  struct Day: Sendable, CustomTestStringConvertible {
    let testDescription: String
    /// The laptop has heard of a fast from this hour.
    var knownStart: Int?
    let deeds: [(hour: Int, deed: Deed)]
    /// Each fast's first and last hour. The running one has no last.
    let fasts: [[Int]]
  }

  static let days = [
    Day(
      testDescription: "a finish whose start is on its way",
      deeds: [(1, .desk("start")), (17, .tap(.finish))], fasts: [[1, 17]]),
    Day(
      testDescription: "a whole fast before the next",
      deeds: [(1, .tap(.start)), (17, .tap(.finish)), (25, .desk("start"))],
      fasts: [[1, 17], [25]]),
    Day(
      testDescription: "a finish before the desk's",
      deeds: [(1, .desk("start")), (17, .tap(.finish)), (19, .desk("finish"))], fasts: [[1, 17]]),
    Day(
      testDescription: "a finish before the desk's, of a known fast", knownStart: 1,
      deeds: [(17, .tap(.finish)), (19, .desk("finish"))], fasts: [[1, 17]]),
    Day(
      testDescription: "a finish of the fast after the known one", knownStart: 1,
      deeds: [(17, .desk("finish")), (25, .desk("start")), (41, .tap(.finish))],
      fasts: [[1, 17], [25, 41]]),
    Day(
      testDescription: "a finish of the fast after a cancelled one", knownStart: 1,
      deeds: [(2, .desk("reset")), (25, .desk("start")), (41, .tap(.finish))], fasts: [[25, 41]]),
    Day(
      testDescription: "a start after the known fast has ended", knownStart: 1,
      deeds: [(17, .desk("finish")), (25, .tap(.start))], fasts: [[1, 17], [25]]),
    Day(
      testDescription: "a start during the desk's fast",
      deeds: [(1, .desk("start")), (10, .tap(.start))], fasts: [[1]]),
    Day(
      testDescription: "a start and a finish during the desk's fast",
      deeds: [(1, .desk("start")), (10, .tap(.start)), (17, .tap(.finish))], fasts: [[1, 17]]),
    Day(
      testDescription: "a start during a fast that the desk has finished",
      deeds: [(1, .desk("start")), (10, .tap(.start)), (17, .desk("finish"))], fasts: [[1, 17]]),
    Day(
      testDescription: "a start just before the desk's",
      deeds: [(1, .tap(.start)), (2, .desk("start")), (17, .desk("finish"))], fasts: [[1, 17]]),
    Day(
      testDescription: "a start just before the desk's, and a finish",
      deeds: [(1, .tap(.start)), (2, .desk("start")), (17, .tap(.finish))], fasts: [[1, 17]]),
  ]

  /// The rounds that run before the laptop fetches the taps, and those between that and the rest.
  enum Arrival: CaseIterable {
    case changesFirst
    case tapsFirst
    /// The desktop hears what the taps did before the laptop hears from the desktop.
    case tapsFirstOnBoth
  }

  @Test(arguments: days, Arrival.allCases)
  func theResultIsThatOfTheirOwnTimes(day: Day, arrival: Arrival) async throws {
    let pair = try await Pair { laptop, _ in try laptop.pairPhone() }
    let midnight = World.epoch + Length.hour
    func go(to hour: Int) { pair.group.now = midnight + hour * Length.hour }

    if let hour = day.knownStart {
      go(to: hour)
      try pair.desktop.send("start")
      try await pair.exchange()
    }
    var taps: [Tap] = []
    for (hour, deed) in day.deeds {
      go(to: hour)
      switch deed {
      case .desk(let action): try pair.desktop.send(action)
      case .tap(let button):
        taps.append(
          Tap(id: "tap\(hour)", button: button, at: pair.group.now, expires: pair.group.now))
      }
    }
    pair.wait(hours: 1)

    if arrival == .changesFirst { try await pair.exchange() }
    try pair.laptop.fetch(taps)
    try pair.laptop.applyTaps()
    if arrival == .tapsFirst { try await pair.desktop.sync() }
    try await pair.group.exchange(pair.laptop, pair.desktop)
    try await pair.exchange()

    let state = pair.desktop.state
    var fasts = state.history.map { [$0.start, $0.end] }
    if state.fast.isActive { fasts.append([try #require(state.fast.start)]) }
    let hours = fasts.map { $0.map { ($0 - midnight) / Length.hour } }
    #expect(hours.sorted { $0[0] < $1[0] } == day.fasts)
    #expect(state.syncConflicts.map(\.reason) == [])
  }
}
