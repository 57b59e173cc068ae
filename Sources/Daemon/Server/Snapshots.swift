import Core

/// Writes parts of the state for clients.
///
/// Clients that ask for the same part at the same revision share one chunk while any of them holds
/// it. So when a thousand watchers reconnect together, the state is written and held once.
struct Snapshots {
  private struct Key: Equatable {
    let store: String
    let rev: Int
    let pointer: ExactText
  }

  private var latestKey: Key?
  private weak var latest: Chunk?

  /// The JSON text at a pointer, or `nil` if nothing is there.
  mutating func value(at pointer: Pointer, in state: State, ofStore store: String) -> Chunk? {
    let key = Key(store: store, rev: state.rev, pointer: ExactText(pointer.description))
    if key == latestKey, let latest { return latest }
    let chunk = state.bytes(at: pointer).map { Chunk($0) }
    latestKey = key
    latest = chunk
    return chunk
  }
}
