/// One change, as watchers, hooks and the log see it.
package struct Revision: Sendable {
  package let rev: Int
  package let cause: String
  package let events: [Event]
  package let edits: [Edit]

  package init(rev: Int, cause: String, events: [Event], edits: [Edit]) {
    self.rev = rev
    self.cause = cause
    self.events = events
    self.edits = edits
  }

  /// The change that led to `state`, if its latest action made one.
  package init?(_ state: State) {
    guard state.outcome.isRevision else { return nil }
    self.init(
      rev: state.rev, cause: state.outcome.cause, events: state.outcome.events,
      edits: state.outcome.edits)
  }

  /// The watch line without its closing brace, or `nil` if the change does not concern `pointer`.
  package func openLine(for pointer: Pointer, withPatch: Bool = true) -> [UInt8]? {
    var (line, operations) = ([UInt8](), 0)
    line.reserveCapacity(512)
    let head: JSON = ["rev": rev.json, "cause": cause.json, "events": .array(events.map(\.json))]
    head.write(to: &line)
    line.removeLast()
    if withPatch { line.append(text: ",\"patch\":[") }
    edits.forEachOperation(under: pointer) { operation in
      operations += 1
      guard withPatch else { return }
      if operations > 1 { line.append(.ascii(",")) }
      operation.write(to: &line)
    }
    if withPatch { line.append(.ascii("]")) }
    let isEventOnly = !edits.contains(where: \.isVisible)
    guard
      operations > 0 || pointer.steps.isEmpty
        || isEventOnly && events.contains(where: { $0.concerns(pointer) })
    else { return nil }
    return line
  }
}
