import Flow

extension State {
  package static let reducer: Reducer<State, Action> = Reducer(restoring: { state, action in
    do {
      try state.reduce(action)
    } catch {
      state.rewind(state.outcome.edits.reversed())
      state.outcome = Outcome()
      throw error
    }
  })

  private mutating func reduce(_ action: Action) throws {
    (stamp, outcome) = (action.stamp, Outcome())
    switch action.body {
    case .command(let command):
      let definition = try Catalog.definition(of: command.name, from: action.origin)
      outcome.cause = definition.name
      outcome.result = try run(definition, command, rows: action.rows)
    case .batch(let commands):
      outcome.cause = "batch"
      outcome.result = .array(
        try commands.enumerated().map { try run($1, at: $0, from: action.origin) })
      outcome.details = JSONObject()
      if !outcome.edits.net.contains(where: \.isVisible) { outcome.events = [] }
    case .revert(let name, let step):
      outcome.cause = name
      try revert(step, isUndo: name == "undo")
      outcome.result = ["rev": step.rev.json, "summary": step.summary.json]
      raise(name)
    case .configure(let new):
      outcome.cause = "configure"
      preferences = new
      for domain in Catalog.domains { domain.configure?(&self) }
    }
    for domain in Catalog.domains { domain.settle?(&self) }
    if outcome.edits.count > 1 { outcome.edits = outcome.edits.net }
    outcome.isRevision = !outcome.events.isEmpty || outcome.edits.contains(where: \.isVisible)
    if outcome.isRevision { rev += 1 }
  }

  private mutating func run(_ command: Command, at index: Int, from origin: Action.Origin) throws
    -> JSON
  {
    do {
      let definition = try Catalog.definition(of: command.name, from: origin)
      guard definition.role != .standalone else {
        throw Refusal(.badRequest, "\(definition.name) cannot be part of a batch.")
      }
      return try run(definition, command, rows: [])
    } catch var refusal as Refusal {
      refusal.index = index
      throw refusal
    }
  }

  private mutating func run(_ definition: Definition, _ command: Command, rows: [any Row]) throws
    -> JSON
  {
    let (edits, events) = (outcome.edits.count, outcome.events.count)
    let arguments = try Arguments(command, for: definition.parameters, rows: rows)
    let result = try definition.apply(&self, arguments)
    if outcome.edits.count > edits {
      if definition.role == .user || definition.role == .onBehalf { outcome.isUndoable = true }
    } else if definition.role != .standalone {
      outcome.events.removeLast(outcome.events.count - events)
    }
    return result
  }

  private mutating func revert(_ step: Step, isUndo: Bool) throws {
    for edit in step.edits.reversed() {
      write(
        edit.type, edit.key,
        try edit.type.restoring(edit, current: table(edit.type).rows.row(edit.key)))
    }
    for domain in Catalog.domains { try domain.mend?(&self, isUndo) }
  }
}
