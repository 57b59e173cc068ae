/// Applies one tap, as a change of its own. So each is a step for undo, and runs its own hooks.
struct TapAction: DaemonAction {
  let tap: LateAction

  /// The id tells this alarm from that of another tap in the same second.
  var command: Command {
    Command(tap.deed.cause, ["at": tap.at.json, "tap": tap.key.json])
  }

  func reduce(in transaction: inout Transaction) {
    guard let queued = transaction.state.lateActions[tap.key], queued.fate == .waiting else {
      return
    }
    let tap = transaction.carryOut(queued)
    if tap.fate == .applied {
      transaction.raise(.phoneTap)
      transaction.post(transaction.notice(ofApplied: tap))
    } else {
      transaction.raise(.phoneIgnored)
      if tap.fate != .doubled { transaction.post(transaction.notice(ofIgnored: tap)) }
    }
  }
}

extension Transaction {
  fileprivate func notice(ofApplied tap: LateAction) -> Notice {
    let time = wording.time(tap.at)
    let record = tap.run.flatMap { state.history[$0] }
    let goal = Length.text(record?.goal ?? state.fast.goal)
    let length = Length.text(record?.length ?? 0)
    let news =
      switch (tap.deed, record) {
      case (.start, nil): "The fast started \(time), with a goal of \(goal)."
      case (.start, let record?):
        "The fast started \(time), and ended \(wording.time(record.endMoment)), at \(length) of \(goal)."
      case (.finish, _): "The fast ended \(time), at \(length) of \(goal)."
      }
    return Notice(
      summary: tap.deed == .start ? "Started on the phone" : "Finished on the phone",
      body: news, hints: [.undo("takes it back, until your next change")])
  }

  fileprivate func notice(ofIgnored tap: LateAction) -> Notice {
    let outcome = tap.fate.phrase(isOpen: state.mayYetApply(tap))
    var notice = Notice(
      summary: "A tap on the phone changed nothing",
      body: "\(tap.deed.label), \(wording.time(tap.at)), was \(outcome).",
      hints: [.query("phone", "lists the latest taps, and how to use one")])
    notice.topic = "ignored tap"
    return notice
  }
}
