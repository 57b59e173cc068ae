import Testing

@testable import Core

/// A bench whose phone jobs are done at once, on a model of the server.
final class PhoneBench {
  enum Fault {
    /// No request gets through.
    case offline
    /// Looks work, and steps are refused.
    case quotaSpent
    /// A step is carried out, and its reply is lost.
    case replyLost
    /// A step is acknowledged, and not carried out.
    case forgetful
  }

  /// How long the server keeps a message after delivering it.
  private static let cacheTime = 12 * Length.hour

  let bench: Bench
  var fault: Fault?
  /// Whether there is a daemon to do jobs and fire alarms.
  var isRunning = true

  /// The messages that wait on the server.
  private(set) var waiting: [PhoneSlot: PhoneMessage] = [:]
  /// Every message that the phone has been sent.
  private(set) var delivered: [PhoneMessage] = []
  /// The steps that the server has carried out. Each uses the quota.
  var steps: [PhoneStep] = []
  /// The events that alarms and answers have raised.
  var events: [String] = []
  private var cached: [PhoneSlot: (message: PhoneMessage, until: Instant)] = [:]
  private(set) var taps: [Tap] = []

  init(at time: String = "2026-03-02 07:00", config: String = "") throws {
    bench = try Bench(at: time, config: config)
    try send("phone.setup", ["url": "https://ntfy.example"])
    steps = []
    events = []
  }

  var state: State { bench.state }
  var card: PhoneMessage? { delivered.last { $0.slot == .card } }
  var alerts: [PhoneMessage] { delivered.filter { $0.slot == .alert } }
  var report: PhoneReport { get throws { try PhoneReport(json: bench.query("phone")) } }
  var fates: [LateAction.Fate] { get throws { try report.details.taps.map(\.fate) } }

  /// Sends a client's action, and does what follows from it.
  func send(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws {
    try bench.send(name, arguments)
    try work()
  }

  /// Presses a button, at `time` or now. The daemon hears of it with its next look.
  func tap(_ button: Tap.Button, at time: String? = nil) throws {
    if let time { try advance(to: time) }
    let expires = bench.now + Tap.delay + Self.cacheTime
    taps.append(Tap(id: "tap\(taps.count)", button: button, at: bench.now, expires: expires))
  }

  /// Moves the clock, and lets the daemon poll if it runs.
  func advance(to time: String) throws {
    try advance(to: Bench.instant(time))
  }

  func advance(to time: Instant) throws {
    bench.now = time
    for message in waiting.values where !message.held.isWaiting(at: time) {
      deliver(message)
    }
    cached = cached.filter { $0.value.until > time }
    guard isRunning else { return }
    try work(polls: true)
  }

  func launch() throws {
    isRunning = true
    try bench.launch()
    try work()
  }

  /// As a server without a cache file does when it restarts.
  func loseEverything() {
    waiting = [:]
    cached = [:]
  }

  /// Fires the alarms that are due, and does the jobs that would not wait for a minute's poll.
  func work(polls: Bool = false) throws {
    var mayPoll = polls
    for _ in 0..<10_000 {
      if let alarm = state.nextAlarm(in: bench.zone), alarm.at <= bench.now {
        try answer(with: alarm.action)
        try #require(state.nextAlarm(in: bench.zone) != alarm)
      } else if let job = state.phoneJobs.first(where: \.isSending) {
        try end(job, with: take(job.step(at: bench.stamp)))
      } else if let job = state.phoneJobs.first(where: { mayPoll || isSoon($0) }) {
        mayPoll = false
        let result = look(for: job)
        if job.isNews(result, at: bench.now) { try end(job, with: result) }
      } else {
        return
      }
    }
    Issue.record("The work does not end.")
  }

  private func isSoon(_ job: PhoneJob) -> Bool {
    job.pairing.urgency != .routine || (job.pairing.isUnverified && job.pairing.problem == nil)
  }

  /// A feedback loop runs once for a key, so a job that stayed would never be done again.
  private func end(_ job: PhoneJob, with result: PhoneAnswer.Result) throws {
    try answer(with: job.answer(result))
    try #require(!state.phoneJobs.contains(job))
  }

  private func answer(with action: some DaemonAction) throws {
    try bench.send(own: action)
    events += bench.events
  }

  private func look(for job: PhoneJob) -> PhoneAnswer.Result {
    if fault == .offline { return .couldNotLook(PhoneProblem(.unreachable, "No network.")) }
    let held = PhoneSlot.named.compactMap { (waiting[$0] ?? cached[$0]?.message)?.held }
    let new = taps.filter { $0.expires > bench.now && !job.knows(tap: $0.id) }
    return .saw(Sighting(taps: Array(new.prefix(Sighting.tapLimit)), held: held))
  }

  private func take(_ step: PhoneStep?) -> PhoneAnswer.Result {
    guard let step, step != .forget, step != .withdrawTaps else { return .took(step) }
    switch fault {
    case .offline: return .couldNotSend(PhoneProblem(.unreachable, "No network."))
    case .quotaSpent: return .couldNotSend(PhoneProblem(.quota, "The quota is spent."))
    case .forgetful: steps.append(step)
    case .replyLost, nil: carryOut(step)
    }
    if fault == .replyLost { return .couldNotSend(PhoneProblem(.unreachable, "Timeout.")) }
    return step == .probe ? .probed(tapsNeedLogin: false) : .took(step)
  }

  private func carryOut(_ step: PhoneStep) {
    steps.append(step)
    switch step {
    case .post(let message):
      waiting[message.slot] = message
      if !message.held.isWaiting(at: bench.now) { deliver(message) }
    case .withdraw(let slot):
      waiting[slot] = nil
      cached[slot] = nil
    case .probe, .publish, .withdrawTaps, .forget:
      break
    }
  }

  private func deliver(_ message: PhoneMessage) {
    waiting[message.slot] = nil
    cached[message.slot] = (message, bench.now + Self.cacheTime)
    delivered.append(message)
  }
}
