import Client
import Core
import Host
import Posix
import Synchronization

/// The live screen's side of the daemon. It uses only what ``Client`` offers to any program.
///
/// Its tasks fetch and send, and leave their news here for the screen's thread to collect. So a
/// daemon that is slow to answer never keeps a key or a resize waiting.
final class LiveLink: Sendable {
  private static let daemonIsAway: String =
    "The daemon is not running. This view goes on when it is back. \"ctl doctor\" says why."

  private let client: Client = Client()
  private let doorbell: Doorbell
  private let updates: Mutex<[LiveState.Update]> = Mutex([])
  private let fetchRequests: AsyncStream<Void>.Continuation
  private let actionRequests: AsyncStream<LiveAction>.Continuation

  init() throws {
    doorbell = try Doorbell()
    // However many changes come during a fetch, one more fetch covers them.
    let fetches = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
    let actions = AsyncStream.makeStream(of: LiveAction.self)
    fetchRequests = fetches.continuation
    actionRequests = actions.continuation

    Task { await followChanges() }
    Task {
      for await _ in fetches.stream { post(await fetch()) }
    }
    Task {
      for await action in actions.stream { post(await carryOut(action)) }
    }
  }

  /// Is readable while there are updates to take.
  var descriptor: Descriptor { doorbell.descriptor }

  func takeUpdates() -> [LiveState.Update] {
    doorbell.silence()
    return updates.withLock { updates in exchange(&updates, with: []) }
  }

  func requestFetch() {
    fetchRequests.yield()
  }

  /// Actions are carried out in order, and each is answered by one update.
  func request(_ action: LiveAction) {
    actionRequests.yield(action)
  }

  private func post(_ update: LiveState.Update) {
    updates.withLock { $0.append(update) }
    doorbell.ring()
  }

  /// A lost connection leads to a fetch too, whose failure says why.
  private func followChanges() async {
    do {
      for try await _ in client.changes() { requestFetch() }
    } catch {
      post(.unavailable(reason: error.withCommands))
    }
  }

  private func fetch() async -> LiveState.Update {
    do {
      let reply = try await client.ask(.today(limit: TodaySections.mostTodos))
      return .fetched(reply.value, rev: reply.rev)
    } catch {
      return .unavailable(reason: error is Unreachable ? Self.daemonIsAway : "\(error)")
    }
  }

  private func carryOut(_ action: LiveAction) async -> LiveState.Update {
    do {
      switch action {
      case .start:
        return .answered("Started the fast.", rev: try await client.send(.start()).rev)
      case .finish:
        let rev = try await client.send(.finish()).rev
        return .answered("Finished the fast. u takes that back.", rev: rev)
      case .undo:
        return try await step(.undo)
      case .redo:
        return try await step(.redo)
      case .share:
        return .answered("Sharing the fast.", rev: try await client.send(.share()).rev)
      }
    } catch {
      // A refusal names no revision, so the daemon is asked. If that fails too, the first error is
      // still the one to tell.
      let rev = try? await client.status().rev
      return .answered(Self.explain(error, after: action), rev: rev)
    }
  }

  private func step(_ call: Call<JSON>) async throws -> LiveState.Update {
    let reply = try await client.send(call)
    // The sentence of a step has no time of day in it.
    let wording = Wording(now: .now, zone: .system)
    let sentence = try wording.sentence(about: ["result": reply.value], to: call.command.json)
    return .answered(sentence, rev: reply.rev)
  }

  /// The daemon's advice names commands, where here a key would do.
  private static func explain(_ error: any Error, after action: LiveAction) -> String {
    switch (action, (error as? Refusal)?.code) {
    case (.start, .alreadyRunning): "The fast is already running. f finishes it."
    case (.finish, .notRunning): "No fast is running. s starts one."
    default: error.withCommands
    }
  }
}
