/// The machine has slept. For the timers that skip suspend, that time counts as a pause.
package struct ResumeFromSuspend: DaemonAction {
  private let secondsAsleep: Int

  package init(secondsAsleep: Int) {
    self.secondsAsleep = secondsAsleep
  }

  package var command: Command { Command("wake", ["seconds": secondsAsleep.json]) }

  package func reduce(in transaction: inout Transaction) {
    for var timer in transaction.state.timers where timer.skipsSuspend && timer.phase == .running {
      timer.paused += min(secondsAsleep, timer.elapsed(at: transaction.now))
      transaction.put(timer)
    }
  }
}
