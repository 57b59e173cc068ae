/// One line from a client or a hook, decoded. `docs/reference/protocol.md` describes the lines.
package struct Request: Sendable {
  package enum Kind: Sendable {
    case change(ChangeRequest)
    case get(Pointer, rev: Int?)
    case watch(Watch)
    case query(Question)
  }

  package struct Watch: Sendable {
    package let pointer: Pointer
    package let wantsSnapshot: Bool
    package let wantsPatches: Bool
    /// With `store`, the revision after which the watch resumes.
    package let since: Int?
    /// The id of the store that `since` is a revision of.
    package let store: String?
  }

  /// The members that go beside a whole action or batch, and are no action's arguments.
  static let outerMembers: [String] = ["once", "ifRev", "ifPath", "undoable", "ref"]

  /// Echoed on the reply, also when the request is refused.
  package private(set) var ref: JSON?
  /// What is asked, or why the line is not a request.
  package let kind: Result<Kind, Refusal>

  package init(line: ArraySlice<UInt8>, from origin: Action.Origin, in vocabulary: Vocabulary) {
    do {
      var reader = try RequestReader(JSON(parsing: line, valueLimit: Limit.values))
      ref = try reader.readRef()
      kind = .success(try reader.readKind(from: origin, in: vocabulary))
    } catch {
      kind = .failure(Refusal(error))
    }
  }
}
