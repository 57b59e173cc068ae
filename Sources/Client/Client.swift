import Core
import Host
import Posix

/// Talks to `vigild`. Each call throws ``Unreachable``, or the daemon's `Refusal`.
public struct Client: Sendable {
  /// What the daemon answered, and the revision that the store was then at.
  public struct Reply<Value: Sendable>: Sendable {
    /// The store's revision.
    public let rev: Int
    /// The result of an action, or the value that was asked for.
    public let value: Value
  }

  /// When a change is to be made.
  public struct Conditions: Sendable {
    fileprivate let members: KeyValuePairs<String, JSON?>

    /// Makes conditions.
    ///
    /// - Parameters:
    ///   - once: A key that makes a retry return the first reply and change nothing.
    ///   - ifRev: The revision that the store must be at.
    ///   - ifPath: Narrows `ifRev` to the part at this pointer.
    public init(once: String? = nil, ifRev: Int? = nil, ifPath: String? = nil) {
      members = ["once": once?.json, "ifRev": ifRev?.json, "ifPath": ifPath?.json]
    }
  }

  private let path: String

  /// Makes a client for the socket at `path`, or else at the usual place. It connects for each call.
  public init(socket path: String? = nil) { self.path = path ?? Places.socket }

  /// Sends an action, and returns once its change is on disk.
  @discardableResult
  public func send<Value>(_ action: Call<Value>, _ conditions: Conditions = Conditions())
    async throws -> Reply<Value>
  {
    try await request(action.command.json, conditions, read: action.read)
  }

  /// Sends actions as one change, all or nothing, and returns the result of each.
  @discardableResult
  public func batch(_ commands: [Command], _ conditions: Conditions = Conditions()) async throws
    -> Reply<[JSON]>
  {
    try await request(["batch": .array(commands.map(\.json))], conditions) {
      $0["result"].array ?? []
    }
  }

  /// The part of the state at an RFC 6901 pointer, now or at a retained revision.
  public func get(_ pointer: String, rev: Int? = nil) async throws -> Reply<JSON> {
    try await request(JSON.null.with("get", pointer.json).with("rev", rev?.json)) { $0["value"] }
  }

  /// The whole state.
  public func get() async throws -> State {
    try await request(["get": ""]) { try Mirror(snapshot: $0).state }.value
  }

  /// The current state, then each later one, kept by patches. It waits for the daemon, and reconnects by itself.
  ///
  /// A reader that falls more than 16 states behind loses the oldest. Ending the loop closes the connection.
  public func watch() -> some AsyncSequence<State, any Error> & Sendable {
    AsyncThrowingStream<State, any Error>(bufferingPolicy: .bufferingNewest(16)) { [path] states in
      do {
        let (reader, writer) = try Descriptor.pipe()
        let held = Handover(writer)
        // Closing the pipe wakes the thread.
        states.onTermination = { _ in _ = held.take() }
        try Thread.detach {
          do { try Mirror.follow(Feed(path: path, ""), until: reader) { states.yield($0) } } catch {
            states.finish(throwing: error)
          }
        }
      } catch {
        states.finish(throwing: error)
      }
    }
  }

  private func request<Value>(
    _ request: JSON, _ conditions: Conditions = Conditions(),
    read: @escaping @Sendable (JSON) throws -> Value
  ) async throws -> Reply<Value> {
    try await Thread.run {
      let reply = try Connection(path: path).request(
        conditions.members.reduce(request) { $0.with($1.key, $1.value) })
      return Reply(rev: try Int(json: reply["rev"]), value: try read(reply))
    }
  }
}
