import Core
import Flow
import Host
import Posix
import Storage

typealias VigilStore = Store<StoreState, Action, Dependencies>

/// An open store: Flow's store, and the database that holds the same state.
///
/// Every change is written to the database first, and then given to Flow's store with `adopt`. That
/// store holds its effects' answers back for this. It is an actor whose executor is the event loop,
/// so code on the loop may enter it at once.
@Loop
final class Committer {
  /// The database's id.
  let storeID: String
  /// Whether a large change is being written, or is on the disk and not yet adopted.
  private(set) var isDatabaseLent = false

  private let openDatabase: Database
  private let store: VigilStore
  private let backups: BackupSchedule

  init(_ database: Database, state: State, dependencies: Dependencies, backups: BackupSchedule) {
    storeID = database.id
    openDatabase = database
    self.backups = backups
    store = Store(
      .vigil(startingAt: state, zone: .system), dependencies: dependencies, holdingAnswers: true,
      executor: Loop.executor, report: { problem in Log.write(.store, "\(problem)") })
  }

  /// The state that was committed last.
  var state: State {
    store.assumeIsolated { $0.state.state }
  }

  /// A connection is for one thread. Whoever needs it waits for the ``Worker``, and so never meets
  /// this refusal.
  var database: Database {
    get throws {
      guard !isDatabaseLent else { throw Refusal(.storage, "A large change is being stored.") }
      return openDatabase
    }
  }

  /// The answers that effects have given since the last call.
  func takeAnswers() -> [VigilStore.Answer] {
    store.assumeIsolated { $0.takeAnswers() }
  }

  /// Makes small changes durable, on the loop.
  func write(_ changes: [Submission.Change]) throws -> Commit {
    try writer().commit(changes)
  }

  /// Makes a large change durable, on another thread.
  func write(large change: Submission.Change) async throws -> Commit {
    let writer = try writer()
    isDatabaseLent = true
    let result = await Thread.runIfPossible { Result { try writer.commit(large: change) } }
    if case .failure = result { isDatabaseLent = false }
    return try result.get()
  }

  /// Puts a commit's state in force. The effects that it calls for run after this turn.
  func adopt(_ commit: Commit) {
    isDatabaseLent = false
    store.assumeIsolated { $0.commit(commit.draft) }
  }

  private func writer() throws -> Writer {
    Writer(store.assumeIsolated { $0.draft() }, database: try database, backups: backups)
  }
}
