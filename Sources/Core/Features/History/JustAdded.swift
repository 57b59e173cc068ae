// `last` is the run that ended last. Right after filling in an older one, people mean that one as
// often as not, so typed words ask which. An action's own `last` never changes its meaning.

/// The number of the run that the user has added, until they do something else.
private let justAdded = Variable<Int>(key: "history.justAdded")

extension Transaction {
  mutating func noteJustAddedRun() {
    guard isUndoable || isTakingBack else { return }
    // A tap on the phone is nothing that the user has just typed.
    let addition = eventTime == nil ? events.last { $0.name == .historyAdd } : nil
    set(justAdded, to: addition?.id.flatMap { state.history[$0] }?.number ?? 0)
  }
}

extension State {
  /// The run that was just added, if it is of the same timer as the last one but not that one.
  func justAddedRun(otherThan last: Fast) -> Fast? {
    let number = self[justAdded]
    let added = history.ordered(by: Fast.byNumber, in: number...number).next()
    guard let added, added.id != last.id, added.timer.isSame(as: last.timer) else { return nil }
    return added
  }
}
