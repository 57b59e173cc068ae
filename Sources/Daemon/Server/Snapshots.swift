import Core
import Synchronization

/// Writes parts of the state for clients, on any thread.
///
/// Clients that ask for the same part at the same revision share one chunk while any of them holds
/// it. So when a thousand watchers reconnect together, the state is held once.
final class Snapshots: Sendable {
  private struct Key: Equatable {
    let store: String
    let rev: Int
    let pointer: ExactText
  }

  private struct Latest {
    var key: Key?
    weak var chunk: Chunk?

    func chunk(for wanted: Key) -> Chunk? {
      key == wanted ? chunk : nil
    }
  }

  private let latest: Mutex<Latest> = Mutex(Latest())

  /// The JSON text at a pointer, or `nil` if nothing is there.
  func value(at pointer: Pointer, in state: State, ofStore store: String) -> Chunk? {
    // A bar's small read must not displace the large one that others are waiting for.
    guard !state.isSmall(at: pointer) else { return state.bytes(at: pointer).map(Chunk.init) }

    let key = Key(store: store, rev: state.rev, pointer: ExactText(pointer.description))
    if let known = latest.withLock({ latest in latest.chunk(for: key) }) { return known }
    guard let bytes = state.bytes(at: pointer) else { return nil }
    return latest.withLock { latest in
      // Another thread may have written the same meanwhile.
      let chunk = latest.chunk(for: key) ?? Chunk(bytes)
      latest = Latest(key: key, chunk: chunk)
      return chunk
    }
  }
}
