import Core
import Host
import Posix

/// Runs users' programs after changes.
///
/// Each program has its own queue. Its runs go in order and one at a time, so a later one cannot
/// be overtaken, and a slow program holds up no other.
@Loop
final class Hooks {
  /// One run of a hook that is to be made.
  struct Job {
    let path: String
    let event: Event.Name
    /// The change, as a line of JSON.
    let input: [UInt8]
    /// What the hook's answers count as.
    let origin: Action.Origin
    let link: HookChain.Link
  }

  struct Failure {
    let path: String
    let at: Instant
    let reason: String
  }

  /// The runs of one hook.
  private struct Queue {
    var running: HookRun?
    var waiting: [Job] = []
  }

  /// The latest failure of each hook that has not run well since, by its path.
  private(set) var failures: [String: Failure] = [:]

  private let loop: EventLoop
  private let inbox: Inbox
  private let folder: String = Places.hooks
  /// By the program's real path, since links can make it the hook of several events.
  private var queues: [String: Queue] = [:]
  /// Those of this turn, whose hooks have yet to be started.
  private var commits: [Commit] = []

  init(_ loop: EventLoop, inbox: Inbox) {
    self.loop = loop
    self.inbox = inbox
  }

  /// Notes a commit for ``startHooksOfTurn()``, so that no reply waits for its hooks.
  func follow(_ commit: Commit) {
    commits.append(commit)
  }

  /// Writes a large change's input for its hooks, if it has any, on another thread.
  func addingInputs(to stored: Commit) async -> Commit {
    let installed = Set(names(in: folder))
    var commit = stored
    for (position, change) in stored.changes.enumerated() {
      guard !hooks(for: change, among: installed).isEmpty else { continue }
      let input = await Thread.runIfPossible { Self.input(for: change, in: stored.state) }
      commit.changes[position].hookInput = input
    }
    return commit
  }

  /// Starts the hooks for the changes of the turn that has just ended.
  func startHooksOfTurn() {
    guard !commits.isEmpty else { return }
    let commits = exchange(&commits, with: [])
    // Looking for each change's hooks by name would add a quarter to a pipelined action.
    let installed = Set(names(in: folder))
    guard !installed.isEmpty else { return }
    for commit in commits {
      for change in commit.changes {
        for job in jobs(for: change, in: commit.state, among: installed) {
          enqueue(job)
        }
      }
    }
  }

  /// A failure's reason may quote a record.
  func forgetFailures() {
    failures = [:]
  }

  /// The runs that have not begun.
  var waitingRuns: [ShutdownNote.HookRun] {
    queues.values.flatMap(\.waiting).compactMap { job in
      guard case .hook(let rev) = job.origin else { return nil }
      let input = String(decoding: job.input, as: UTF8.self)
      return ShutdownNote.HookRun(path: job.path, event: job.event, input: input, rev: rev)
    }
  }

  /// Starts the runs that the last launch did not get to.
  func resume(_ runs: [ShutdownNote.HookRun]) {
    for run in runs where Files.isExecutable(run.path) {
      enqueue(
        Job(
          path: run.path, event: run.event, input: Array(run.input.utf8),
          origin: .hook(rev: run.rev), link: HookChain.Link(chain: HookChain(), round: 1)))
    }
  }

  func stopAll() {
    for queue in exchange(&queues, with: [:]).values {
      queue.running?.stop(because: "The daemon is ending.")
    }
  }

  private func jobs(
    for change: Commit.Change, in state: State, among installed: Set<String>
  ) -> [Job] {
    let hooks = hooks(for: change, among: installed)
    guard !hooks.isEmpty else { return [] }

    let link = change.link?.next ?? HookChain.Link(chain: HookChain(), round: 1)
    if let reason = link.reasonToCut {
      for hook in hooks {
        noteFailure(of: hook.path, reason)
      }
      return []
    }

    let input = change.hookInput ?? Self.input(for: change, in: state)
    let origin = Action.Origin.hook(rev: change.revision.rev)
    return hooks.map { hook in
      Job(path: hook.path, event: hook.event, input: input, origin: origin, link: link)
    }
  }

  private func hooks(for change: Commit.Change, among installed: Set<String>)
    -> [(event: Event.Name, path: String)]
  {
    var seen: Set<Event.Name> = []
    let events = change.revision.events.map(\.name).filter { seen.insert($0).inserted }
    return events.flatMap { event in
      paths(for: event, among: installed).map { path in (event: event, path: path) }
    }
  }

  private nonisolated static func input(for change: Commit.Change, in state: State) -> [UInt8] {
    var message = change.revision.messageForHook(in: state)
    message.append("action", change.action.written.json)
    return message.line()
  }

  /// The program that is named after an event, and those in the folder `EVENT.d`.
  private func paths(for event: Event.Name, among installed: Set<String>) -> [String] {
    var paths: [String] = []
    if installed.contains(event.rawValue) { paths.append(folder + "/" + event.rawValue) }
    let groupName = event.rawValue + ".d"
    if installed.contains(groupName) {
      let group = folder + "/" + groupName
      for name in names(in: group) {
        let isHiddenOrBackup = name.hasPrefix(".") || name.hasSuffix("~")
        if !isHiddenOrBackup { paths.append(group + "/" + name) }
      }
    }
    return paths.filter(Files.isExecutable)
  }

  private func names(in folder: String) -> [String] {
    do {
      let names = try Files.list(folder)
      failures[folder] = nil
      return names
    } catch {
      noteFailure(of: folder, "\(error)")
      return []
    }
  }

  private func enqueue(_ job: Job) {
    let program: String
    do {
      program = try Files.realPath(job.path)
    } catch {
      return noteFailure(of: job.path, "\(error)")
    }
    let waiting = queues[program]?.waiting ?? []
    let waitingBytes = waiting.map(\.input.count).reduce(0, +)
    guard waiting.count < Limit.waitingRunsPerHook, waitingBytes < Limit.waitingBytesPerHook else {
      let reason = "It is too slow: \(waiting.count) runs are waiting, so one was left out."
      return noteFailure(of: job.path, reason)
    }
    queues[program, default: Queue()].waiting.append(job)
    startNextRun(of: program)
  }

  private func startNextRun(of program: String) {
    while queues[program]?.running == nil, let job = queues[program]?.waiting.first {
      queues[program]?.waiting.removeFirst()
      let run = start(job, of: program)
      queues[program]?.running = run
    }
  }

  /// Returns `nil`, and notes why, if the hook cannot be run.
  private func start(_ job: Job, of program: String) -> HookRun? {
    do {
      try HookSafety.check(job.path, inConfiguration: Places.configuration)
    } catch {
      noteFailure(of: job.path, "\(error)")
      return nil
    }
    do {
      return try HookRun(job, loop, inbox: inbox) { [weak self] run in
        self?.didEnd(run, of: program)
      }
    } catch {
      noteFailure(
        of: job.path, "\(error) A script needs a #! line that names an installed program.")
      return nil
    }
  }

  private func didEnd(_ run: HookRun, of program: String) {
    queues[program]?.running = nil
    if let reason = run.failure {
      noteFailure(of: run.path, reason)
    } else if let failure = failures[run.path], failure.at < run.started {
      // Only a run that began after a failure shows that its cause is gone.
      failures[run.path] = nil
    }
    startNextRun(of: program)
  }

  private func noteFailure(of path: String, _ reason: String) {
    failures[path] = Failure(path: path, at: .now, reason: reason)
    Log.write(.hook(named: path.after(folder + "/") ?? path), reason.withoutQuotations)
  }
}
