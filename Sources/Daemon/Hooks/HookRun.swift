import Core
import Host
import Posix

/// One run of a hook, within its limits of time and output.
///
/// Each line of its output that is a JSON object is an answer: an action, which goes to the inbox.
/// The run ends when the process has ended and all its answers have been committed or refused.
@Loop
final class HookRun {
  /// How many of the last bytes on its error stream are kept.
  private static let complaintLimit: Int = 500
  /// How many characters about earlier faults are kept when another is added.
  private static let faultLimit: Int = 1000
  /// What systemd gave the daemon is not for the hook, and Vigil's own variables are set anew.
  private static let withheldVariables: [String] = [
    "NOTIFY_SOCKET=", "LISTEN_", "WATCHDOG_", "VIGIL_SOCKET=", "VIGIL_EVENT=",
  ]

  let path: String
  let started: Instant = .now
  /// What went wrong, if anything did. It is complete when the run ends.
  private(set) var failure: String?

  private let origin: Action.Origin
  private let link: HookChain.Link
  private let inbox: Inbox
  private let didEnd: @Loop (HookRun) -> Void
  private let process: Process.ID
  private let output: Descriptor
  private let errors: Descriptor

  private var outputSource: Source?
  private var errorSource: Source?
  private var timeoutSource: Source?
  private var exitSource: Source?

  private var lines: LineBuffer = LineBuffer()
  private var complaints: [UInt8] = []
  private var bytesRead: Int = 0
  private var answerCount: Int = 0
  private var uncommittedAnswers: Int = 0
  private var exit: Source.Exit?
  private var isStopped: Bool = false

  init(
    _ job: Hooks.Job, _ loop: EventLoop, inbox: Inbox, didEnd: @escaping @Loop (HookRun) -> Void
  ) throws {
    let outputPipe = try Descriptor.pipe()
    let errorPipe = try Descriptor.pipe()
    try outputPipe.reader.makeNonblocking()
    try errorPipe.reader.makeNonblocking()
    // Its input is a file and not a pipe, so a hook that never reads it holds up nothing.
    let input = try Descriptor.memory(holding: job.input)
    process = try Process.spawn(
      [job.path], environment: Self.environment(for: job.event),
      streams: [input, outputPipe.writer, errorPipe.writer], inOwnGroup: true)

    path = job.path
    origin = job.origin
    link = job.link
    output = outputPipe.reader
    errors = errorPipe.reader
    self.inbox = inbox
    self.didEnd = didEnd
    do {
      try watch(on: loop)
    } catch {
      stop(because: "\(error)")
      _ = try Process.wait(for: process)
      throw error
    }
  }

  /// Ends the hook and whatever it started.
  func stop(because reason: String) {
    failure = reason
    isStopped = true
    Process.killGroup(ledBy: process)
    outputSource = nil
    errorSource = nil
    timeoutSource = nil
  }

  private static func environment(for event: Event.Name) -> [String] {
    let inherited = Environment.all.filter { variable in
      !withheldVariables.contains(where: variable.hasPrefix)
    }
    return inherited + ["VIGIL_SOCKET=\(Places.socket)", "VIGIL_EVENT=\(event.rawValue)"]
  }

  private func watch(on loop: EventLoop) throws {
    outputSource = try Source(loop, reading: output) { [weak self] in self?.readOutput() }
    errorSource = try Source(loop, reading: errors) { [weak self] in self?.readErrors() }
    timeoutSource = try Source(loop, after: .seconds(Limit.hookSeconds)) { [weak self] in
      self?.stop(because: "It ran longer than \(Limit.hookSeconds) seconds and was stopped.")
    }
    exitSource = try Source(loop, child: process) { [weak self] exit in self?.didExit(exit) }
  }

  // MARK: Reading

  /// Reads once, and says whether it is worth reading again.
  @discardableResult
  private func readOutput() -> Bool {
    let countBefore = lines.count
    do {
      try lines.fill(from: output)
    } catch {
      noteFault("\(error)")
    }
    if lines.hasEnded { outputSource = nil }
    let count = lines.count - countBefore
    countOutput(count)
    submitAnswers()
    return count > 0 && !isStopped
  }

  /// Reads once, and says whether it is worth reading again.
  @discardableResult
  private func readErrors() -> Bool {
    var count = 0
    do {
      guard let read = try errors.read(into: &complaints) else { return false }
      count = read
    } catch {
      noteFault("\(error)")
    }
    if count == 0 { errorSource = nil }
    complaints = complaints.suffix(Self.complaintLimit)
    countOutput(count)
    return count > 0 && !isStopped
  }

  private func countOutput(_ count: Int) {
    bytesRead += count
    guard bytesRead > Limit.hookOutput else { return }
    stop(because: "It printed more than \(Limit.hookOutput.asSize) and was stopped.")
  }

  // MARK: Answers

  private func submitAnswers() {
    while !isStopped, let line = lines.next() {
      let isJSONObject = line.first { !$0.isBlank } == .ascii("{")
      guard isJSONObject else { continue }
      answerCount += 1
      guard answerCount <= Limit.hookAnswers else {
        return stop(
          because: "It answered with more than \(Limit.hookAnswers) actions and was stopped.")
      }
      switch Request(line: line, from: origin, in: .vigil).kind {
      case .success(.change(let request)): submit(request)
      case .success: noteFault("It printed a request that is not an action.")
      case .failure(let refusal): noteFault("It printed a line that is not an action: \(refusal)")
      }
    }
  }

  private func submit(_ request: ChangeRequest) {
    link.count(request)
    if let reason = link.reasonToCut { return stop(because: reason) }

    uncommittedAnswers += 1
    let submission = Submission(.hook(request, link)) { [self] reply in
      if case .refused(let refusal) = reply { noteFault("Its answer was refused: \(refusal)") }
      uncommittedAnswers -= 1
      endIfDone()
    }
    inbox.add(submission)
  }

  // MARK: Ending

  private func didExit(_ exit: Source.Exit) {
    while !isStopped, readOutput() {}
    while !isStopped, readErrors() {}
    // What the hook left running may hold the pipe open, so its last line has no end to wait for.
    lines.end()
    submitAnswers()
    self.exit = exit
    endIfDone()
  }

  private func endIfDone() {
    guard let exit, uncommittedAnswers == 0 else { return }
    switch exit {
    case .status(0): break
    case .status(let status): noteFault("It exited with status \(status).")
    case .signal(let signal): noteFault("It was ended by signal \(signal).")
    }
    if let said = String(decoding: complaints, as: UTF8.self).trimmed.nonEmpty {
      if failure == nil { Log.write(.hooks, said) }
      failure?.append(" It said: \(said)")
    }
    didEnd(self)
  }

  /// Once the hook has been stopped, the reason for that is all that is told.
  private func noteFault(_ fault: String) {
    guard !isStopped else { return }
    if let earlier = failure {
      failure = earlier.shortened(to: Self.faultLimit) + " " + fault
    } else {
      failure = fault
    }
  }
}
