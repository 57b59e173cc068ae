import Testing

@testable import Core

/// Two machines that sync only when a test says so.
struct Pair {
  let group: SimulatedGroup
  let laptop: SimulatedMachine
  let desktop: SimulatedMachine

  /// `prepare` fills the two stores before they set up and join.
  init(prepare: (SimulatedMachine, SimulatedMachine) throws -> Void = { _, _ in }) async throws {
    group = try SimulatedGroup()
    laptop = try SimulatedMachine("laptop", in: group)
    desktop = try SimulatedMachine("desktop", in: group)
    try prepare(laptop, desktop)
    try await laptop.link()
    try await desktop.link()
    try await exchange()
  }

  /// Both have the to-do #1, "Buy milk".
  static func withTodo(repeating rule: JSON = .null) async throws -> Pair {
    try await Pair { laptop, _ in
      try laptop.send("todo.add", ["text": "Buy milk", "repeat": rule, "tags": ["shop"]])
    }
  }

  /// On both, a fast has been running for an hour.
  static func withRunningFast() async throws -> Pair {
    let pair = try await Pair { laptop, _ in try laptop.send("start") }
    pair.wait(hours: 1)
    return pair
  }

  var target: MemoryTarget { group.target }

  /// Has each hear from the other, and checks that they then agree.
  func exchange(sourceLocation: SourceLocation = #_sourceLocation) async throws {
    try await group.exchange(laptop, desktop)
    #expect(
      Screen.sharedParts(of: laptop.state) == Screen.sharedParts(of: desktop.state),
      sourceLocation: sourceLocation)
  }

  func wait(hours: Int) {
    group.now = group.now + hours * Length.hour
  }

  /// The texts that are set aside.
  var conflictTexts: [String?] { laptop.state.syncConflicts.map(\.other.text) }

  /// Settles the first conflict.
  func keep(_ version: JSON, on machine: SimulatedMachine) throws {
    let conflict = try #require(machine.state.syncConflicts.first)
    try machine.send("sync.keep", ["id": conflict.id.json, "version": version])
  }
}
