import Formats
import Harness
import Host
import Testing

@testable import Core

extension Zone {
  /// Central European time, by its rule since 1996.
  static let berlin = Zone { instant in
    func lastSunday(_ month: Int) -> Int {
      let last =
        Day(year: LocalTime(instant, offset: 0).day.parts.year, month: month, day: 31)
        ?? Day(number: 0)
      return (last.number - (last.weekday + 1) % 7) * Day.length + 3600
    }
    return (lastSunday(3)..<lastSunday(10)).contains(instant.seconds) ? 7200 : 3600
  }
}

/// A state with a clock that the test sets, in Berlin.
final class Bench {
  var state = State()
  var now: Instant
  var zone = Zone.berlin
  private var actions: UInt64 = 0

  init(at time: String = "2026-03-02 07:00", config: String = "") throws {
    now = try Self.instant(time)
    let configuration = Configuration(config)
    try #require(configuration.problems == [])
    try reduce(.configure(configuration.preferences), from: .daemon)
  }

  static func instant(_ text: String) throws -> Instant {
    try TimeReader(now: Instant(seconds: 0), zone: .berlin, direction: .past).moment(text).instant
  }

  /// A time as `ctl` would send it.
  func typed(_ text: String) throws -> JSON {
    try TimeReader(now: now, zone: zone, direction: .past).moment(text).json
  }

  @discardableResult
  func send(
    _ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:],
    from origin: Action.Origin = .client
  )
    throws -> JSON
  {
    try reduce(.command(Command(name, arguments)), from: origin)
  }

  func refusal(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) -> Refusal? {
    let before = state
    defer { #expect(state == before && state.rev == before.rev) }
    return #expect(throws: Refusal.self) { try send(name, arguments) }
  }

  func query(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> JSON {
    try #require(try state.answer(Command(name, arguments), Stamp(now: now, zone: zone)))
  }

  /// Moves the clock, fires the alarms that are due, and returns their events.
  @discardableResult
  func advance(to time: String) throws -> [String] {
    now = try Self.instant(time)
    var events: [String] = []
    while let alarm = state.nextAlarm, alarm.at <= now {
      try reduce(.command(alarm.command), from: .daemon)
      events += state.outcome.events.map(\.name)
      try #require(state.nextAlarm != alarm)
    }
    return events
  }

  /// The latest action as a step for undo.
  var step: Step {
    Step(rev: state.rev, summary: "", edits: state.outcome.edits.filter(\.isVisible))
  }

  @discardableResult
  func importing(_ text: String, _ change: (inout Import.Options) -> Void = { _ in }) throws -> (
    file: Import, result: JSON
  ) {
    var options = Import.Options(now: now, zone: zone)
    change(&options)
    let file = try Import(String(file: Array(text.utf8)), options)
    return (file, try reduce(.command(Command("import")), rows: file.rows))
  }

  var export: Export { get throws { try Export(state: state.json, Wording(now: now, zone: zone)) } }

  @discardableResult
  func reduce(_ body: Action.Body, from origin: Action.Origin = .client, rows: [any Row] = [])
    throws -> JSON
  {
    actions += 1
    var action = Action(body, from: origin, Stamp(now: now, zone: zone, entropy: actions << 24))
    action.rows = rows
    try State.reducer(&state, action)
    return state.outcome.result
  }
}
