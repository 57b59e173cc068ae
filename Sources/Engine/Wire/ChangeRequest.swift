/// A request for a change: what it asks for, who asks, and on what conditions.
package struct ChangeRequest: Sendable {
  package var operation: Operation
  package let origin: Action.Origin
  /// A key under which the reply is kept, so that a retry gets it again and changes nothing.
  package var once: String?
  /// The revision that the store must be at.
  package var ifRev: Int?
  /// Narrows `ifRev` to one part of the state.
  package var ifPath: Pointer?

  /// Whether it may become an undo step. A script says no, so as not to take the person's undo.
  var allowsUndo = true

  package var written: WrittenAction
  /// An action that is not known has no cause.
  private let knownCause: Result<Cause, Refusal>

  /// Decodes an action or a batch. What cannot be decoded is refused when it is carried out.
  package init(_ written: WrittenAction, from origin: Action.Origin, in vocabulary: Vocabulary) {
    self.written = written
    self.origin = origin
    switch written {
    case .batch(let commands):
      knownCause = .success(.batch)
      operation = .batch(commands.map { Operation.batchPart($0, from: origin, in: vocabulary) })
    case .command(let command):
      do {
        let definition = try vocabulary.definition(of: command.name, from: origin)
        knownCause = .success(Cause(rawValue: definition.name))
        operation = Operation(command, as: definition)
      } catch {
        knownCause = .failure(Refusal(error))
        operation = .refuse(Refusal(error))
      }
    }
  }

  /// The action's main name, or `batch`.
  package func cause() throws -> Cause {
    try knownCause.get()
  }

  /// One, or as many as its batch has.
  package var actionCount: Int {
    guard case .batch(let commands) = written else { return 1 }
    return commands.count
  }

  /// The action for the reducer.
  ///
  /// - Parameters:
  ///   - stamp: When it is carried out.
  ///   - findStep: Finds a step that is to be taken back, if the log has it.
  /// - Returns: The stamped action.
  /// - Throws: The refusal of a request that could not be decoded, or that has no step to revert.
  package func action(
    at stamp: Stamp, findStep: (Step.Selector) throws -> Step?
  ) throws -> Action {
    let body: Action.Body
    switch operation {
    case .perform(let action):
      body = .perform(action)
    case .batch(let actions):
      body = .batch(actions)
    case .importRecords(let action):
      body = .perform(action)
    case .revert(let direction, let rev):
      guard allowsUndo else {
        throw Refusal(
          .badRequest, "An undo or a redo can always be taken back, so leave out undoable.")
      }
      guard var step = try findStep(.onStack(direction, rev: rev)) else {
        throw Self.nothingToRevert(direction, at: rev)
      }
      step.isPicked = rev != nil
      body = .revert(step, direction)
    case .revertRevision(let request):
      guard let step = try findStep(.revision(request.revision)) else { throw request.refusal }
      body = .perform(request.action(step))
    case .purge:
      body = .purge
    case .withKey:
      throw Refusal(.badRequest, "Only a client on the socket can send a code.")
    case .refuse(let refusal):
      throw refusal
    }
    var action = Action(body, cause: try cause(), written: written, from: origin, at: stamp)
    action.allowsUndo = allowsUndo
    return action
  }

  private static func nothingToRevert(_ direction: Step.Direction, at rev: Int?) -> Refusal {
    let verb = direction == .undo ? "undo" : "redo"
    guard let rev else { return Refusal(.notFound, "There is nothing to \(verb).") }
    return Refusal(
      .notFound,
      "The change at revision \(rev) has been taken back already, or is out of \(verb)'s reach.")
  }
}
