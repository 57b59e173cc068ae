import Formats
import Host
import Testing

@testable import Core

extension Zone {
  static let tokyo = Zone { _ in 9 * Length.hour }

  /// Central European time, by its rule since 1996.
  static let berlin = Zone { instant in
    let year = LocalTime(instant, offset: 0).day.year
    /// Clocks change at 01:00 UTC on the last Sunday of March and of October.
    func change(inMonth month: Int) -> Int {
      let lastDay = Day(year: year, month: month, day: 31) ?? Day(number: 0)
      let daysSinceSunday = (lastDay.weekday + 1) % 7
      return (lastDay.number - daysSinceSunday) * Day.length + Length.hour
    }
    let summer = change(inMonth: 3)..<change(inMonth: 10)
    return summer.contains(instant.seconds) ? 2 * Length.hour : Length.hour
  }
}

/// A state with a clock that the test sets, in Berlin.
final class Bench {
  private static let membersOfEvents = Dictionary(
    uniqueKeysWithValues: Vocabulary.vigil.events.map { event in
      (event.name, ["name"] + event.members.map(\.name))
    })

  var state = State()
  /// What the latest action did.
  private(set) var outcome = Outcome(nothingAt: 0)
  var now: Instant
  var zone = Zone.berlin
  private var stampCount: UInt64 = 0

  init(at time: String = "2026-03-02 07:00", config: String = "") throws {
    now = try Self.instant(time)
    try configure(config)
  }

  static func instant(_ text: String) throws -> Instant {
    try TimeReader(now: Instant(seconds: 0), zone: .berlin, direction: .past).moment(text).instant
  }

  /// A time as `ctl` would send it.
  func typed(_ text: String) throws -> JSON {
    try TimeReader(now: now, zone: zone, direction: .past).moment(text).json
  }

  var wording: Wording { Wording(now: now, zone: zone) }

  var stamp: Stamp { Stamp(now: now, zone: zone) }

  var export: Export {
    get throws { try Export(state: state.json, wording) }
  }

  /// What `ctl export` would write.
  var exportText: String { String(decoding: Archive.export(state), as: UTF8.self) }

  /// The latest action as a step for undo.
  var step: Step {
    Step(rev: state.rev, summary: "", edits: outcome.edits.filter(\.isLogged))
  }

  /// The names of the events that the latest action raised.
  var events: [String] { outcome.events.map(\.name.rawValue) }

  func configure(_ text: String) throws {
    let configuration = Configuration(text)
    try #require(configuration.problems == [])
    try reduce(Action(configuring: configuration.preferences, at: nextStamp()))
  }

  /// Does what a daemon does when it has loaded the state.
  func launch() throws {
    try reduce(Action(repairingAt: nextStamp()))
    try reduce(Action(configuring: state.preferences, at: nextStamp()))
  }

  /// Sends a client's action, and returns its result.
  @discardableResult
  func send(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> JSON {
    try send(ChangeRequest(.command(Command(name, arguments)), from: .client, in: .vigil))
  }

  @discardableResult
  func send(batch commands: [Command]) throws -> JSON {
    try send(ChangeRequest(.batch(commands), from: .client, in: .vigil))
  }

  func send(own action: some DaemonAction) throws {
    try reduce(Action(own: action, at: nextStamp()))
  }

  @discardableResult
  func send(_ request: ChangeRequest, revertingStep step: Step? = nil) throws -> JSON {
    try reduce(request.action(at: nextStamp()) { _ in step })
    return outcome.result.value.json
  }

  /// Takes back a step, or else the latest action.
  func undo(_ step: Step? = nil) throws {
    let request = ChangeRequest(.command(Command("undo")), from: .client, in: .vigil)
    try send(request, revertingStep: step ?? self.step)
  }

  /// Presses a button of the oldest notice, which closes that notice.
  func press(_ label: String) throws {
    let notice = try #require(state.notices.first)
    let button = try #require(notice.buttons.first { $0.label == label })
    try send(own: NoticeAnswer.closed(notice))
    try send(button.request)
  }

  /// Sends an action that must be refused, and must leave every record as it was.
  func refusal(
    _ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:],
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> Refusal {
    let before = state
    let refusal = try #require(throws: Refusal.self, sourceLocation: sourceLocation) {
      try send(name, arguments)
    }
    #expect(StoreState(state) == StoreState(before), sourceLocation: sourceLocation)
    #expect(state.rev == before.rev, sourceLocation: sourceLocation)
    return refusal
  }

  func query(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> JSON {
    try query(Command(name, arguments))
  }

  func query(_ command: Command) throws -> JSON {
    guard case .state(let question) = try Vocabulary.vigil.question(command) else {
      throw Refusal(.badRequest, "Only a daemon can answer \(command.name).")
    }
    let stamp = try question.viewpoint.stamp(from: stamp, namedZone: Zone.described)
    return try question.answer(from: state, at: stamp).json
  }

  /// Moves the clock, fires the alarms that are due, and returns their events.
  @discardableResult
  func advance(to time: String) throws -> [String] {
    now = try Self.instant(time)
    var raised: [String] = []
    while let alarm = state.nextAlarm(in: zone), alarm.at <= now {
      try reduce(Action(own: alarm.action, at: nextStamp()))
      raised += events
      try #require(state.nextAlarm(in: zone) != alarm)
    }
    return raised
  }

  /// Imports a file that holds `text` in UTF-8.
  @discardableResult
  func importing(
    _ text: String, _ change: (inout Import.Options) -> Void = { _ in }
  ) throws -> (file: Import, result: JSON) {
    var options = Import.Options(now: now, zone: zone)
    change(&options)
    let file = try Import(String(file: Array(text.utf8)), options)
    var request = ChangeRequest(.command(Command("import")), from: .client, in: .vigil)
    request.operation = .importRecords(
      ImportAction(isPart: false, isDryRun: false, rows: .success(file.rows)))
    return (file, try send(request))
  }

  private func reduce(_ action: Action) throws {
    outcome = try state.reduce(action)
    for event in outcome.events {
      let declared = Self.membersOfEvents[event.name] ?? []
      let undeclared = (event.json.object?.keys ?? []).filter { !declared.contains($0) }
      #expect(undeclared == [], "The reference is wrong about \(event.json).")
    }
  }

  private func nextStamp() -> Stamp {
    stampCount += 1
    return Stamp(now: now, zone: zone, entropy: stampCount << 24)
  }
}
