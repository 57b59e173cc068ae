/// Every feature of the store, and what follows from their declarations.
package enum Catalog {
  /// The order here is only the order in which the manual and the state's JSON list things.
  static let features: [any StoreFeature.Type] = [
    TimersFeature.self,
    HistoryFeature.self,
    TodosFeature.self,
    JournalFeature.self,
    TagsFeature.self,
    SharingFeature.self,
    WeatherFeature.self,
    CloudFeature.self,
    NoticesFeature.self,
    TransferFeature.self,
    HousekeepingFeature.self,
  ]

  // MARK: Records

  /// Every kind of record.
  static let types: [any Record.Type] = features.flatMap { $0.kinds }
  /// The kinds that are in the state's JSON.
  package static let visibleTypes: [any Record.Type] = types.filter { $0.isVisible }

  private static let typesByKind: [String: any Record.Type] = Dictionary(
    uniqueKeysWithValues: types.map { ($0.kind, $0) })

  /// The type of the records that are stored under the name `kind`.
  package static func type(of kind: String) throws -> any Record.Type {
    guard let type = typesByKind[kind] else {
      throw Refusal.invalid("This release does not know records of the kind \(kind.quoted).")
    }
    return type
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

  /// The names of the events that hooks and `ctl wait` can wait for.
  package static let events: [String] =
    actions.filter(\.hasEvent).map(\.name) + ownEvents.map(\.name.rawValue)
}
