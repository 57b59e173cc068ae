/// Every feature of the store, and what follows from their declarations.
package enum Catalog {
  /// The order here is only the order in which the manual and the state's JSON list things.
  static let features: [any StoreFeature.Type] = [
    TimersFeature.self,
    HistoryFeature.self,
    PomodoroFeature.self,
    TodosFeature.self,
    JournalFeature.self,
    MeasurementsFeature.self,
    TagsFeature.self,
    SharingFeature.self,
    WeatherFeature.self,
    CloudFeature.self,
    LateFeature.self,
    PhoneFeature.self,
    SyncFeature.self,
    NoticesFeature.self,
    TransferFeature.self,
    HousekeepingFeature.self,
    ViewsFeature.self,
    InputFeature.self,
  ]

  // MARK: Records

  /// Every kind of record.
  static let types: [any Record.Type] = features.flatMap { $0.kinds }
  /// The kinds that are in the state's JSON.
  package static let visibleTypes: [any Record.Type] = types.filter { $0.isVisible }
  /// The kinds that are in an export, and that a wipe resets.
  static let loggedTypes: [any Record.Type] = types.filter { $0.isLogged }

  /// How the name of each bookkeeping kind that came after release 1 begins.
  static let localPrefix: String = "local."

  private static let typesByKind: [String: any Record.Type] = Dictionary(
    uniqueKeysWithValues: types.filter { $0 != RawRecord.self }.map { ($0.kind, $0) })

  /// The type of the records that are stored under the name `kind`, if this release knows it.
  static func type(of kind: String) -> (any Record.Type)? {
    typesByKind[kind]
  }

  /// Reads a stored record. One of a kind that this release does not know is carried along.
  package static func row(at address: Address, json: JSON) throws -> any Row {
    guard let type = type(of: address.kind) else {
      return try RawRecord(at: address, json: json).row
    }
    return try type.row(key: address.key, json: json)
  }

  /// Whether these are a later release's own notes, which stay in the database and go nowhere else.
  package static func isUnknownBookkeeping(_ kind: String) -> Bool {
    kind.hasPrefix(localPrefix) && type(of: kind) == nil
  }

  package static func visibleType(of kind: String) -> (any Record.Type)? {
    visibleTypes.first { $0.kind == kind }
  }

  // MARK: Actions

  /// The actions that clients may send.
  package static let actions: [Definition] = allActions.filter { $0.role != .button }

  private static let allActions: [Definition] = features.flatMap { $0.actions }
  private static let actionsByName: [String: Definition] = Dictionary(
    uniqueKeysWithValues: allActions.flatMap { action in action.names.map { ($0, action) } })

  /// The action that a name or an alias stands for, if there is one that `origin` may send.
  package static func action(named name: String, from origin: Action.Origin = .client)
    -> Definition?
  {
    guard let definition = actionsByName[name] else { return nil }
    return definition.role != .button || origin == .button ? definition : nil
  }

  /// The same action, or a refusal that suggests another name.
  package static func definition(
    of name: String, from origin: Action.Origin = .client
  ) throws -> Definition {
    if let definition = action(named: name, from: origin) { return definition }
    let suggestion = actions.flatMap(\.names).suggestion(for: name)
    throw Refusal(.unknownAction, "There is no action \(name.quoted).\(suggestion)")
  }

  // MARK: Queries

  package static let queries: [Query] = features.flatMap { $0.queries }

  package static func query(_ name: String) throws -> Query {
    if let query = queries.first(where: { $0.name == name }) { return query }
    let suggestion = queries.map(\.name).suggestion(for: name)
    throw Refusal(.badRequest, "There is no query \(name.quoted).\(suggestion)")
  }

  // MARK: Events

  static let ownEvents: [OwnEvent] = features.flatMap { $0.ownEvents }

  /// The names of the events that hooks and watchers can wait for.
  package static let events: [String] =
    actions.filter(\.hasEvent).map(\.name) + ownEvents.map(\.name.rawValue)
}
