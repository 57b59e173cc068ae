import Core
import Host

/// Talks to `vigild`.
///
/// A client holds only the socket's path and connects for each call, so it can be copied and used
/// from any task. A call throws the daemon's `Refusal`, or ``Unreachable``. If its task is
/// cancelled it throws `CancellationError` at once; a change that was sent may still be made.
public struct Client: Sendable {
  let path: String

  /// Makes a client for the socket at `path`, or else at the usual place.
  public init(socket path: String? = nil) {
    self.path = path ?? Places.socket
  }

  /// Sends an action, and returns once its change is on disk.
  @discardableResult
  public func send<Value>(
    _ action: Call<Value>, _ conditions: Conditions = Conditions()
  ) async throws -> Reply<Value> {
    try await request(conditions.added(to: action.command.json), read: action.read)
  }

  /// Sends actions as one change, all or nothing, and returns the result of each.
  @discardableResult
  public func batch(
    _ commands: [Command], _ conditions: Conditions = Conditions()
  ) async throws -> Reply<[JSON]> {
    try await request(conditions.added(to: Requests.batch(commands))) { reply in
      reply["result"].array ?? []
    }
  }

  /// The part of the state at an RFC 6901 pointer, now or at a retained revision.
  public func get(_ pointer: String, rev: Int? = nil) async throws -> Reply<JSON> {
    try await request(Requests.get(pointer, rev: rev)) { reply in reply["value"] }
  }

  /// The whole state.
  public func get() async throws -> State {
    let reply = try await request(Requests.get("")) { snapshot in
      try Mirror(snapshot: snapshot).state
    }
    return reply.value
  }

  /// Sends a request on a connection of its own, and takes a value from the reply with `read`.
  func request<Value>(
    _ request: JSON, read: @escaping @Sendable (JSON) throws -> Value
  ) async throws -> Reply<Value> {
    try await Conversation.run(at: path) { connection in
      try Reply(connection.request(request), read: read)
    }
  }
}
