import Core
import Posix

extension Client {
  /// Why it is time to ask again.
  @nonexhaustive
  public enum Change: Sendable, Equatable {
    /// The daemon answers, for the first time or again. Anything may have changed.
    case connected
    /// The store has changed, and is now at this revision.
    case changed(rev: Int)
    /// The daemon does not answer. It is tried again, until it does.
    case disconnected
  }

  /// Tells when the store changes, and downloads none of it.
  ///
  /// It is for a view that asks for the little that it shows. A reader that falls behind gets only
  /// the latest change. It reconnects and ends as ``watch()`` does.
  public func changes() -> some AsyncSequence<Change, any Error> & Sendable {
    stream(keepingNewest: 1) { stop, yield in
      let feed = Feed(path: path, "", wantsContent: false)
      var latest: Change?
      while true {
        let change: Change
        switch try feed.next(or: [.reading(stop)]) {
        case .snapshot, .resumed: change = .connected
        case .change(let message, _): change = .changed(rev: try Int(json: message["rev"]))
        case .offline: change = .disconnected
        case .timedOut: continue
        case .woken: return
        }
        let isAnotherFailedTry = change == .disconnected && latest == .disconnected
        if !isAnotherFailedTry { yield(change) }
        latest = change
      }
    }
  }
}
