/// What a request for a change asks for, decoded. From here on, no code looks at its name.
package enum Operation: Sendable {
  /// An action in a batch, or why it cannot be one.
  package typealias BatchPart = Result<any ClientAction, Refusal>

  case perform(any ClientAction)
  case batch([BatchPart])
  /// An import, or one part of a large one. The daemon collects the parts.
  case importRecords(ImportAction)
  /// Undo or redo. The daemon finds the step in its log: the latest, or the one made at `rev`.
  case revert(Step.Direction, rev: Int? = nil)
  /// Takes back a change that need not be an undo step. The daemon finds it in its log.
  case revertRevision(RevisionRequest)
  /// Unless told to discard them, the daemon refuses it while it would erase the only copy of a text.
  case purge(discardsOnlyCopies: Bool)
  /// The daemon takes the key out of it, and makes it an ordinary action.
  case withKey(KeyedAction)
  /// The command cannot be decoded.
  ///
  /// The refusal waits its turn, because a retry that is known by its `once` key gets its first
  /// reply whatever its arguments are, and a failed `ifRev` comes before any other fault.
  case refuse(Refusal)

  /// Decodes a command by its definition.
  package init(_ command: Command, as definition: Definition) {
    do {
      self = try definition.decode(command)
    } catch {
      self = .refuse(Refusal(error))
    }
  }

  /// Whether it may take long enough for other clients to notice.
  package var mayBeLarge: Bool {
    switch self {
    case .perform(let action):
      return action.mayBeLarge
    case .batch(let parts):
      let actions = parts.lazy.compactMap { part in try? part.get() }
      return parts.count > State.fewRecords || actions.contains { action in action.mayBeLarge }
    case .importRecords, .revert, .revertRevision, .purge:
      return true
    case .withKey, .refuse:
      return false
    }
  }

  /// Whether it is held to the limits of the store's size.
  ///
  /// A single action, an undo and a merge never are, since refusing those would lose something.
  package var addsInBulk: Bool {
    switch self {
    case .importRecords, .batch: mayBeLarge
    case .perform, .revert, .revertRevision, .purge, .withKey, .refuse: false
    }
  }

  /// Decodes one command of a batch.
  static func batchPart(_ command: Command, from origin: Action.Origin, in vocabulary: Vocabulary)
    -> BatchPart
  {
    do {
      let definition = try vocabulary.definition(of: command.name, from: origin)
      if definition.role != .standalone {
        switch try definition.decode(command) {
        case .perform(let action): return .success(action)
        case .importRecords(let action): return .success(action)
        case .batch, .revert, .revertRevision, .purge, .withKey, .refuse: break
        }
      }
      return .failure(Refusal(.badRequest, "\(definition.name) cannot be part of a batch."))
    } catch {
      return .failure(Refusal(error))
    }
  }
}

/// A feature's request to take back one revision.
package struct RevisionRequest: Sendable {
  package let revision: @Sendable (State) throws -> Int
  /// For when the log no longer has it.
  package let refusal: Refusal
  package let action: @Sendable (Step) -> any ClientAction

  package init(
    revision: @escaping @Sendable (State) throws -> Int, refusal: Refusal,
    action: @escaping @Sendable (Step) -> any ClientAction
  ) {
    self.revision = revision
    self.refusal = refusal
    self.action = action
  }
}
