/// What the features let clients say and hear: their actions, queries and events.
package final class Vocabulary: Sendable {
  /// The actions that clients may send.
  package let actions: [Definition]
  package let queries: [Query]
  /// The events that hooks and watchers can wait for.
  package let events: [EventDefinition]
  private let actionsByName: [String: Definition]

  package init(of features: [any StoreFeature.Type]) {
    let allActions = features.flatMap { $0.actions }
    actions = allActions.filter { $0.role != .button }
    actionsByName = Dictionary(
      uniqueKeysWithValues: allActions.flatMap { action in action.names.map { ($0, action) } })
    queries = features.flatMap { $0.queries }
    events = features.flatMap { $0.events }
  }

  package var eventNames: [String] { events.map(\.name.rawValue) }

  package func event(named name: Event.Name) -> EventDefinition? {
    events.first { $0.name == name }
  }

  /// The action that a name or an alias stands for, if there is one that `origin` may send.
  package func action(named name: String, from origin: Action.Origin = .client) -> Definition? {
    guard let definition = actionsByName[name] else { return nil }
    return definition.role != .button || origin == .button ? definition : nil
  }

  /// The same action, or a refusal that suggests another name.
  package func definition(of name: String, from origin: Action.Origin = .client) throws
    -> Definition
  {
    if let definition = action(named: name, from: origin) { return definition }
    let suggestion = actions.flatMap(\.names).suggestion(for: name)
    throw Refusal(.unknownAction, "There is no action \(name.quoted).\(suggestion)")
  }

  package func query(_ name: String) throws -> Query {
    if let query = queries.first(where: { $0.name == name }) { return query }
    let suggestion = queries.map(\.name).suggestion(for: name)
    throw Refusal(.badRequest, "There is no query \(name.quoted).\(suggestion)")
  }

  /// Decodes a query.
  package func question(_ command: Command) throws -> Question {
    let query = try query(command.name)
    return try query.decode(Arguments(command, for: query.parameters))
  }
}
