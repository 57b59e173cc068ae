/// The machine has slept, and is awake again.
package struct ResumeFromSuspend: DaemonAction {
  private let secondsAsleep: Int

  package init(secondsAsleep: Int) {
    self.secondsAsleep = secondsAsleep
  }

  package var command: Command { Command("wake", ["seconds": secondsAsleep.json]) }

  package func reduce(in transaction: inout Transaction) {
    for feature in transaction.catalog.features {
      feature.didResume(afterSeconds: secondsAsleep, in: &transaction)
    }
  }
}
