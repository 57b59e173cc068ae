/// A pure function that applies an action to a state.
public struct Reducer<State, Action>: Sendable {
  let body: @Sendable (inout State, Action) throws -> Void
  /// Only a reducer that may throw makes the store keep the old state, which would defeat in-place mutation.
  let mayRefuse: Bool
  private(set) var restoresItself: Bool = false

  /// Makes a reducer that accepts every action.
  public init(_ body: @escaping @Sendable (inout State, Action) -> Void) {
    self.init(mayRefuse: false, body: body)
  }

  /// Makes a reducer that may refuse an action by throwing. A refusal changes nothing.
  public init(refusing body: @escaping @Sendable (inout State, Action) throws -> Void) {
    self.init(mayRefuse: true, body: body)
  }

  /// For a reducer that itself puts the state back when it refuses, which spares the store a copy for each action.
  package init(restoring body: @escaping @Sendable (inout State, Action) throws -> Void) {
    self.init(mayRefuse: true, body: body)
    restoresItself = true
  }

  private init(mayRefuse: Bool, body: @escaping @Sendable (inout State, Action) throws -> Void) {
    self.mayRefuse = mayRefuse
    self.body = body
  }

  /// Applies `action` to `state`, which is left as it was if the reducer refuses.
  public func callAsFunction(_ state: inout State, _ action: Action) throws {
    guard mayRefuse, !restoresItself else { return try body(&state, action) }
    var draft = state
    try body(&draft, action)
    state = draft
  }

  var atomicBody: @Sendable (inout State, Action) throws -> Void {
    guard mayRefuse else { return body }
    return { state, action in try callAsFunction(&state, action) }
  }

  /// Runs the reducers in order. If one refuses, none has any effect.
  public static func combine(_ reducers: Reducer...) -> Reducer {
    Reducer(mayRefuse: reducers.contains { $0.mayRefuse }) { state, action in
      for reducer in reducers { try reducer.body(&state, action) }
    }
  }

  /// The same reducer, working on the part of a larger state that `scope` names.
  public func lifted<Parent, ParentAction>(
    to scope: Scope<Parent, ParentAction, State, Action>
  ) -> Reducer<Parent, ParentAction> {
    Reducer<Parent, ParentAction>(mayRefuse: mayRefuse) { try scope.update(&$0, $1, body) }
  }
}
