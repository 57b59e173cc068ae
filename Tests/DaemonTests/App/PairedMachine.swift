import Harness

@testable import Core
@testable import Daemon

/// Does a simulated machine's phone jobs with the daemon's real effects, on a relay in memory.
struct PairedMachine {
  let machine: SimulatedMachine
  private let relay: MemoryRelay
  /// It has the folder for the phones' secrets.
  private let sandbox: Sandbox

  init(_ machine: SimulatedMachine, relay: MemoryRelay) throws {
    self.machine = machine
    self.relay = relay
    sandbox = try Sandbox(starts: false)
  }

  var files: DeviceFiles { dependencies.deviceFiles }

  private var dependencies: Dependencies {
    var dependencies = Dependencies.standingStill(at: machine.stamp())
    dependencies.fetch = relay.fetch
    dependencies.sleep = { _ in }
    dependencies.topicFiles = TopicFiles(folder: sandbox.root + "/phone")
    return dependencies
  }

  /// As a launch does: the store is loaded, and then hears of the files beside it.
  func launch(with stored: State) throws {
    try machine.launch(with: stored)
    try machine.send(own: files.found())
  }

  /// Polls once, and does all that follows at once. `apply` is called for each queued action.
  ///
  /// - Returns: Whether the work has come to an end.
  @discardableResult
  func work(dies: () -> Bool = { false }, apply: () throws -> Void) async throws -> Bool {
    var polled: Set<String> = []
    for _ in 0..<300 {
      if machine.state.hasQueuedActions {
        try apply()
        if dies() { try launch(with: machine.state) }
        continue
      }
      try machine.fireAlarms()
      let next = machine.state.phoneJobs.first { job in
        let isUnverified = job.pairing.isUnverified && job.pairing.problem == nil
        let isPrompt = job.isSending || job.pairing.urgency != .routine || isUnverified
        return polled.insert(job.pairing.key).inserted || isPrompt
      }
      guard let job = next else { return true }

      let result = try await job.isSending ? dependencies.send(job) : dependencies.look(job)
      if SimulatedMachine.isTraced { print("   ", job.pairing.device?.name ?? "", result) }
      if dies() {
        try launch(with: machine.state)
      } else if job.isNews(result, at: machine.now) {
        try machine.send(own: job.answer(result))
      }
    }
    return false
  }
}
