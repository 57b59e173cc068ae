/// A pure function that applies an action to a state.
///
/// A reducer may refuse an action by throwing, and the state is then as it was. To promise that,
/// the old state is kept while the reducer runs, so each collection that it changes is copied. A
/// reducer that cannot refuse is spared that cost, which is why there are two initializers.
public struct Reducer<State, Action>: Sendable {
  /// What has become of the state when `body` throws.
  private enum Refusing {
    case never
    case leavingPartialChanges
    case restoringTheState
  }

  private let refusing: Refusing
  private let body: @Sendable (inout State, Action) throws -> Void

  /// Makes a reducer that accepts every action.
  public init(_ body: @escaping @Sendable (inout State, Action) -> Void) {
    self.init(.never, body: body)
  }

  /// Makes a reducer that may refuse an action by throwing. A refusal changes nothing.
  public init(refusing body: @escaping @Sendable (inout State, Action) throws -> Void) {
    self.init(.leavingPartialChanges, body: body)
  }

  /// Makes a reducer that itself puts the state back before it throws, so no copy is kept for it.
  package init(restoring body: @escaping @Sendable (inout State, Action) throws -> Void) {
    self.init(.restoringTheState, body: body)
  }

  private init(
    _ refusing: Refusing, body: @escaping @Sendable (inout State, Action) throws -> Void
  ) {
    self.refusing = refusing
    self.body = body
  }

  /// Applies `action` to `state`, which is left as it was if the reducer refuses.
  public func callAsFunction(_ state: inout State, _ action: Action) throws {
    switch refusing {
    case .never, .restoringTheState:
      try body(&state, action)
    case .leavingPartialChanges:
      var draft = state
      try body(&draft, action)
      state = draft
    }
  }

  /// Does what `callAsFunction` does, with the question of whether to keep a copy already settled.
  var function: @Sendable (inout State, Action) throws -> Void {
    guard refusing == .leavingPartialChanges else { return body }
    return { state, action in try callAsFunction(&state, action) }
  }

  /// Runs the reducers in order. If one refuses, none has any effect.
  public static func combine(_ reducers: Reducer...) -> Reducer {
    let mayRefuse = reducers.contains { reducer in reducer.refusing != .never }
    return Reducer(mayRefuse ? .leavingPartialChanges : .never) { state, action in
      for reducer in reducers {
        try reducer.body(&state, action)
      }
    }
  }

  /// The same reducer, working on the part of a larger state that `scope` names.
  public func lifted<Parent, ParentAction>(
    to scope: Scope<Parent, ParentAction, State, Action>
  ) -> Reducer<Parent, ParentAction> {
    let mayRefuse = refusing != .never
    return Reducer<Parent, ParentAction>(mayRefuse ? .leavingPartialChanges : .never) {
      parent, action in
      try scope.update(&parent, action, body)
    }
  }
}
