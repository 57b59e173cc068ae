import Core
import Host
import Posix

/// Runs users' programs after changes. Each hook has its own queue, so a slow one holds up only itself.
@Loop
final class Hooks {
  private static let roundLimit: Int = 5
  private static let runningPerHook: Int = 8
  /// Beyond this many in all, each hook runs one at a time.
  private static let runningInAll: Int = 64
  private static let waitingPerHook: Int = 1000
  private static let waitingBytes: Int = 16 << 20

  struct Job {
    let path: String
    let event: String
    let input: [UInt8]
    let origin: Action.Origin
  }

  var submit: ([Submission]) -> [Keeper.Answer] = { _ in [] }
  /// The latest failure of each hook that has not run well since.
  private(set) var failures: [String: (at: Instant, reason: String)] = [:]

  private let loop: EventLoop
  private var running: [String: [HookRun]] = [:]
  private var waiting: [String: [Job]] = [:]

  init(_ loop: EventLoop) { self.loop = loop }

  private static let folder: String = Places.hooks

  static var areInstalled: Bool { Files.exists(folder) }

  func run(_ revision: Revision, _ action: Action) {
    let hooks = Set(revision.events.map(\.name)).sorted().flatMap { event in
      paths(for: event).map { (event: event, path: $0) }
    }
    guard !hooks.isEmpty, var input = revision.openLine(for: Pointer()) else { return }
    let round = if case .hook(_, let round) = action.origin { round + 1 } else { 1 }
    guard round <= Self.roundLimit else {
      for hook in hooks {
        fail(hook.path, "A chain of hooks answering hooks was cut after \(Self.roundLimit) rounds.")
      }
      return
    }
    input.append(text: ",\"action\":")
    action.json.write(to: &input)
    input.append(text: "}\n")
    for (event, path) in hooks {
      let queue = waiting[path] ?? []
      guard queue.count < Self.waitingPerHook,
        queue.reduce(0, { $0 + $1.input.count }) < Self.waitingBytes
      else {
        fail(path, "It is too slow: \(queue.count) runs are waiting, so one was left out.")
        continue
      }
      waiting[path] =
        queue + [
          Job(
            path: path, event: event, input: input, origin: .hook(rev: revision.rev, round: round))
        ]
      startWaiting(path)
    }
  }

  func stopAll() {
    waiting = [:]
    for run in running.values.joined() { run.stop("The daemon is ending.") }
  }

  private func paths(for event: String) -> [String] {
    let single = Self.folder + "/" + event
    var paths = [single]
    do {
      paths += try Files.list(single + ".d").filter { !$0.hasPrefix(".") && !$0.hasSuffix("~") }.map
      {
        single + ".d/" + $0
      }
    } catch {
      fail(single + ".d", "\(error)")
    }
    return paths.filter(Files.isExecutable)
  }

  private func startWaiting(_ path: String) {
    while let job = waiting[path]?.first {
      let (own, all) = (running[path]?.count ?? 0, running.values.reduce(0) { $0 + $1.count })
      guard own == 0 || own < Self.runningPerHook && all < Self.runningInAll else { return }
      waiting[path]?.removeFirst()
      do {
        let run = try HookRun(job, loop, submit: submit) { [unowned self] run, failure in
          running[path]?.removeAll { $0 === run }
          if let failure {
            fail(path, failure)
          } else if failures[path]?.at ?? run.started < run.started {
            failures[path] = nil
          }
          startWaiting(path)
        }
        running[path, default: []].append(run)
      } catch {
        fail(path, "\(error) A script needs a #! line that names an installed program.")
      }
    }
  }

  private func fail(_ path: String, _ reason: String) {
    failures[path] = (.now, reason)
    Log.write("hook \(path.dropFirst(Self.folder.count + 1).sanitized)", reason)
  }
}
