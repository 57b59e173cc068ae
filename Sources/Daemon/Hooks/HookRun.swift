import Core
import Glibc
import Host
import Posix

/// One run of a hook, within its limits of time and output.
@Loop
final class HookRun {
  private static let seconds: Int = 30
  private static let outputLimit: Int = 1 << 20
  private static let answerLimit: Int = 1000

  let started: Instant = .now

  private let origin: Action.Origin
  private let process: pid_t
  private let output: Descriptor
  private let errors: Descriptor
  private let submit: ([Submission]) -> [Keeper.Answer]
  private var sources: [String: Source] = [:]
  private var lines: LineBuffer = LineBuffer()
  private var complaints: [UInt8] = []
  private var bytesRead: Int = 0
  private var answers: Int = 0
  private var failure: String?
  private var isStopped: Bool = false

  init(
    _ job: Hooks.Job, _ loop: EventLoop, submit: @escaping ([Submission]) -> [Keeper.Answer],
    ended: @escaping @Loop (HookRun, String?) -> Void
  ) throws {
    let (out, err) = try (Descriptor.pipe(), Descriptor.pipe())
    for reader in [out.reader, err.reader] { try reader.makeNonblocking() }
    let own = ["NOTIFY_SOCKET=", "LISTEN_", "WATCHDOG_", "VIGIL_SOCKET=", "VIGIL_EVENT="]
    let environment =
      Environment.all.filter { !own.contains(where: $0.hasPrefix) } + [
        "VIGIL_SOCKET=\(Places.socket)", "VIGIL_EVENT=\(job.event)",
      ]
    // Input is a file and not a pipe, so a hook that never reads it holds up nothing.
    process = try Process.spawn(
      [job.path], environment: environment,
      streams: [.memory(holding: job.input), out.writer, err.writer],
      inOwnGroup: true)
    (origin, output, errors, self.submit) = (job.origin, out.reader, err.reader, submit)
    do {
      sources["output"] = try Source(loop, reading: output) { [unowned self] in _ = readOutput() }
      sources["errors"] = try Source(loop, reading: errors) { [unowned self] in _ = readErrors() }
      sources["time"] = try Source(loop, after: .seconds(Self.seconds)) { [unowned self] in
        stop("It ran longer than \(Self.seconds) seconds and was stopped.")
      }
      sources["exit"] = try Source(loop, child: process) { [unowned self] status in
        ended(self, finish(status))
      }
    } catch {
      stop("\(error)")
      _ = try Process.wait(for: process)
      throw error
    }
  }

  /// Ends the hook and whatever it started.
  func stop(_ reason: String) {
    (failure, isStopped) = (reason, true)
    kill(-process, SIGKILL)
    for name in ["output", "errors", "time"] { sources[name] = nil }
  }

  private func finish(_ status: Int32) -> String? {
    while !isStopped, readOutput() {}
    while !isStopped, readErrors() {}
    // What the hook left running may hold the pipe open, so its last line has no end to wait for.
    lines.end()
    if !isStopped { answer() }
    if status != 0, !isStopped {
      note(status < 0 ? "It was ended by signal \(-status)." : "It exited with status \(status).")
    }
    let said = String(decoding: complaints, as: UTF8.self).trimmed.nonEmpty
    if failure == nil, let said { Log.write("hook", said) }
    return failure.map { $0 + (said.map { " It said: \($0)" } ?? "") }
  }

  private func note(_ fault: String) {
    failure = (failure.map { $0.shortened(to: 1000) + " " } ?? "") + fault
  }

  private func readOutput() -> Bool {
    let before = lines.count
    do { try lines.fill(from: output) } catch { failure = "\(error)" }
    if lines.hasEnded { sources["output"] = nil }
    guard count(lines.count - before) else { return false }
    answer()
    return true
  }

  private func readErrors() -> Bool {
    var read: Int? = 0
    do { read = try errors.read(into: &complaints) } catch { failure = "\(error)" }
    if read == 0 { sources["errors"] = nil }
    complaints = complaints.suffix(500)
    return count(read ?? 0)
  }

  /// Says whether there was output and it is within the limit.
  private func count(_ bytes: Int) -> Bool {
    bytesRead += bytes
    if bytesRead > Self.outputLimit {
      stop("It printed more than \(Self.outputLimit.asSize) and was stopped.")
    }
    return bytes > 0 && !isStopped
  }

  private func answer() {
    var submissions: [Submission] = []
    while !isStopped, let line = lines.next() {
      guard line.first(where: { !$0.isBlank }) == .ascii("{") else { continue }
      answers += 1
      if answers > Self.answerLimit {
        stop("It answered with more than \(Self.answerLimit) actions and was stopped.")
      }
      switch Request(line: line).kind {
      case _ where isStopped: break
      case .success(.change(let change)):
        submissions.append(Submission(change: change, origin: origin))
      case .success: note("It printed a request that is not an action.")
      case .failure(let refusal): note("It printed a line that is not an action: \(refusal)")
      }
    }
    guard !submissions.isEmpty else { return }
    for case .failure(let refusal) in submit(submissions) where !isStopped {
      note("Its answer was refused: \(refusal)")
    }
  }
}
