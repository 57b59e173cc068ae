/// One feature of the store: its records, actions and queries, and what it does by itself.
struct Domain: Sendable {
  var types: [any Record.Type] = []
  var actions: [Definition] = []
  var queries: [Query] = []
  /// The events that time or an effect raises, and no client's action.
  var events: [String] = []
  /// Its next actions that wait for a time.
  var alarms: (@Sendable (State) -> [Alarm])?
  /// Follows new preferences.
  var configure: (@Sendable (inout State) -> Void)?
  /// Restores its invariants after an undo (`true`) or a redo.
  var mend: (@Sendable (inout State, Bool) throws -> Void)?
  /// Follows the edits of any action, in the same change.
  var settle: (@Sendable (inout State) -> Void)?
}

/// An action that the daemon sends itself when the wall clock reaches a time.
package struct Alarm: Hashable, Sendable {
  package let at: Instant
  package let command: Command
}

/// Every feature of the store.
package enum Catalog {
  static let domains: [Domain] = [
    .timers,
    .history,
    .todos,
    .journal,
    .tags,

    .sharing,
    .weather,
    .cloud,
    .notices,
    .transfer,
    .housekeeping,
  ]

  static let types: [any Record.Type] = domains.flatMap(\.types)
  package static let visibleTypes: [any Record.Type] = types.filter { $0.layout != .hidden }
  /// The actions that clients may send.
  package static let actions: [Definition] = domains.flatMap(\.actions).filter(\.isPublic)
  package static let queries: [Query] = domains.flatMap(\.queries)
  /// The events that hooks and `ctl wait` can name.
  package static let events: [String] =
    actions.map(\.name).filter { $0 != "toggle" } + domains.flatMap(\.events)

  private static let typesByKind: [String: any Record.Type] = Dictionary(
    types.map { ($0.kind, $0) }
  ) { $1 }
  private static let definitions: [String: Definition] = Dictionary(
    domains.flatMap(\.actions).flatMap { action in action.names.map { ($0, action) } }
  ) { $1 }

  package static func type(of kind: String) throws -> any Record.Type {
    try typesByKind[kind]
      ?! Refusal.invalid("This release does not know records of the kind \(kind.quoted).")
  }

  package static func definition(of name: String, from origin: Action.Origin = .client) throws
    -> Definition
  {
    if let found = definitions[name], found.isPublic || origin == .daemon || origin == .button {
      return found
    }
    throw Refusal(
      .unknownAction,
      "There is no action \(name.quoted).\(actions.flatMap(\.names).suggestion(for: name))")
  }

  package static func query(_ name: String) throws -> Query {
    try queries.first { $0.name == name }
      ?! Refusal(
        .badRequest, "There is no query \(name.quoted).\(queries.map(\.name).suggestion(for: name))"
      )
  }
}

extension State {
  package var nextAlarm: Alarm? {
    Catalog.domains.flatMap { $0.alarms?(self) ?? [] }.min { $0.at < $1.at }
  }
}
