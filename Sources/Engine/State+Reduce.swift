extension State {
  /// The root reducer: applies an action, and says what it did. A refusal changes nothing.
  package mutating func reduce(_ action: Action) throws -> Outcome {
    // The transaction takes the state over, so that it writes to the only copy and in place.
    // That takes over a tenth off a pipelined action.
    let placeholder = State(withoutRecordsOf: catalog)
    var transaction = Transaction(exchange(&self, with: placeholder), at: action.stamp)
    let result: ActionResult
    let edits: [Edit]
    do {
      result = try transaction.apply(action.body)
      try transaction.letFeaturesFollow()
      edits = transaction.edits.net
      for edit in edits {
        try edit.checkThatItLoads()
      }
    } catch {
      transaction.rollBack()
      self = transaction.state
      throw error
    }

    self = transaction.state
    let isRevision = !transaction.events.isEmpty || edits.contains(where: \.isLogged)
    if isRevision { rev += 1 }
    return Outcome(
      rev: rev, cause: action.cause, edits: edits, events: transaction.events, result: result,
      isRevision: isRevision, isUndoable: transaction.isUndoable, givenSummary: transaction.summary)
  }
}

extension Transaction {
  fileprivate mutating func apply(_ body: Action.Body) throws -> ActionResult {
    switch body {
    case .perform(let action):
      return try perform(action)

    case .batch(let actions):
      return try performBatch(actions)

    case .own(let action):
      try run(isUndoable: action.isUndoable, action.reduce)
      return .nothing

    case .revert(let step, let direction):
      return try revert(step, direction)

    case .purge:
      return purge()

    case .configure(let preferences):
      configure(preferences)
      return .nothing

    case .repair:
      for feature in catalog.features {
        try feature.repair(in: &self)
      }
      return .nothing
    }
  }

  package var isWipe: Bool { hasRaised(.wipe) }

  package mutating func configure(_ preferences: Preferences) {
    setPreferences(preferences)
    for feature in catalog.features {
      feature.preferencesDidChange(in: &self)
    }
  }

  /// Gives every feature its turn to follow what the action did, within the same change.
  fileprivate mutating func letFeaturesFollow() throws {
    for feature in catalog.features {
      try feature.respond(in: &self)
    }
    for feature in catalog.features {
      if isWipe { feature.didWipe(in: &self) }
      feature.keepBooks(in: &self)
    }
  }

  package mutating func perform(_ action: any ClientAction) throws -> ActionResult {
    let editsBefore = edits.count
    var result = try run(isUndoable: action.isUndoable, action.reduce)
    if edits.count == editsBefore { result.changedNothing = true }
    return result
  }
}
