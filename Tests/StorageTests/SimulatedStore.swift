import Core
import Harness
import Posix

@testable import Storage

/// The real rules on a real database, with a clock that the test sets.
///
/// It does what the daemon does around them, without a socket or a process. So hooks' answers and
/// alarms can come at any point between the user's actions, and the same way on every run.
final class SimulatedStore {
  private(set) var state = State()
  var now = Instant(seconds: 1_720_000_000)

  private let home: TemporaryFolder
  private var database: Database?
  private var stampCount: UInt64 = 0

  var folder: DataFolder { DataFolder(home.path + "/data") }

  init() throws {
    home = try TemporaryFolder()
    try restart()
  }

  var stamp: Stamp {
    stampCount += 1
    return Stamp(now: now, entropy: stampCount << 24)
  }

  /// What the next launch would load.
  var stored: Contents {
    get throws { try Contents(of: SQLite(folder.database, .readOnly)) }
  }

  func restart() throws {
    database = nil
    try onceUnlocked {
      (database, state) = try Database.open(in: folder, backups: Backups(in: folder))
    }
    try commit(Action(repairingAt: stamp))
  }

  /// The action for a request, or `nil` for a hook's answer to a change that has been undone.
  func action(for request: JSON, from origin: Action.Origin) throws -> Action? {
    guard let log = database?.log else { throw HarnessError("The store is closed.") }
    if case .hook(let rev) = origin, try log.wasTakenBack(rev) { return nil }
    guard
      case .change(let change) = try Request(line: request.bytes[...], from: origin, in: .vigil)
        .kind.get()
    else { throw HarnessError("This is no action: \(request)") }
    return try change.action(at: stamp) { try log.step($0, in: state) }
  }

  @discardableResult
  func commit(_ action: Action) throws -> Outcome {
    let outcome = try state.reduce(action)
    try database?.stage(outcome, of: action)
    try database?.commit()
    return outcome
  }

  /// Makes a backup, and returns the path of a copy of it that no later one replaces.
  func backUp() throws -> String {
    let backups = Backups(in: folder)
    for path in try backups.paths {
      try Files.remove(path)
    }
    try backups.make()
    let kept = "\(home.path)/\(stampCount).db"
    for path in try backups.paths {
      try Files.publish(path, as: kept)
    }
    return kept
  }

  func restore(_ backup: String) throws {
    database = nil
    try onceUnlocked { _ = try Restorer(in: folder).restore(from: backup) }
    try restart()
  }

  /// A program that a parallel test is starting holds this process's lock until it has started.
  private func onceUnlocked(_ work: () throws -> Void) throws {
    var result: Result<Void, any Error> = .success(())
    try eventually {
      result = Result(catching: work)
      guard case .failure(let error as StorageError) = result else { return true }
      return error.kind != .inUse
    }
    try result.get()
  }
}
