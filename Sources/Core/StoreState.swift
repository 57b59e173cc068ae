import Flow

/// What the daemon's Flow store holds: the state, and what the latest action did to it.
///
/// A Flow reducer returns nothing, so the outcome waits here for the caller of `send`. No reducer
/// ever reads it.
package struct StoreState: Sendable, DefaultState {
  package private(set) var state: State
  package private(set) var outcome: Outcome

  package init() {
    self.init(State())
  }

  package init(_ state: State) {
    self.state = state
    outcome = Outcome(nothingAt: state.rev)
  }

  /// Removes the outcome, so that the store does not hold on to a large change's edits.
  package mutating func takeOutcome() -> Outcome {
    exchange(&outcome, with: Outcome(nothingAt: state.rev))
  }

  /// It takes back its own writes when it refuses, which spares the store a copy for each action.
  package static let reducer: Reducer<StoreState, Action> = Reducer(restoring: { store, action in
    store.outcome = try store.state.reduce(action)
  })
}

/// For test stores, which must see the bookkeeping records that `State` leaves out of its JSON.
extension StoreState: Equatable, CustomReflectable {
  /// Compares every record of every kind.
  package static func == (left: StoreState, right: StoreState) -> Bool {
    Catalog.vigil.types.allSatisfy { type in
      left.state.json(of: type) == right.state.json(of: type)
    }
  }

  /// Shows each field of each record by itself, so that a diff names the one that differs.
  package var customMirror: Mirror {
    let kinds = Catalog.vigil.types.map { type in
      Mirror.Child(label: type.kind, value: Self.reflectable(state.json(of: type)))
    }
    return Mirror(self, children: kinds, displayStyle: .struct)
  }

  private static func reflectable(_ json: JSON) -> Any {
    guard let object = json.object else { return json.description }
    var members: [String: Any] = [:]
    for (key, value) in object {
      members[key] = reflectable(value)
    }
    return members
  }
}
