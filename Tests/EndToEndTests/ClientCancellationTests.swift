import Client
import Core
import Glibc
import Harness
import Posix
import Testing

/// Nothing ever answers these calls, so one that ignored its cancellation would time out and throw
/// `Unreachable`. Each call starts in an immediate task, since other tests may keep the pool's
/// threads busy for longer than these wait.
struct ClientCancellationTests {
  /// Each of the client's asynchronous methods.
  enum Method: CaseIterable {
    case send
    case batch
    case getPart
    case getState
    case status
    case history
    case statistics
    case todos
    case todoCounts
    case importInParts

    func call(on client: Client) async throws {
      switch self {
      case .send: try await client.send(.start())
      case .batch: try await client.batch([Call.start().command])
      case .getPart: _ = try await client.get("/filter")
      case .getState: _ = try await client.get()
      case .status: _ = try await client.status()
      case .history: _ = try await client.history()
      case .statistics: _ = try await client.statistics()
      case .todos: _ = try await client.todos()
      case .todoCounts: _ = try await client.todoCounts()
      case .importInParts: try await client.importRecords(inParts: [[:]])
      }
    }
  }

  /// A socket that takes a request and says nothing.
  private struct SilentDaemon {
    /// Shorter than the time after which a client gives up by itself.
    private static let waitMilliseconds: Int = 30_000

    let client: Client
    private let sandbox: Sandbox
    private let listener: Descriptor

    init() throws {
      sandbox = try Sandbox(starts: false)
      listener = try Descriptor.listen(at: sandbox.root + "/silent")
      client = Client(socket: sandbox.root + "/silent")
    }

    /// Waits for a client's request, cancels the task that made it, and returns its connection.
    ///
    /// It cancels on its own thread. Other tests can hold all the shared ones for longer than a
    /// client waits for a reply.
    func receiveRequest(andCancel task: Task<some Sendable, any Error>) async throws -> Descriptor {
      try await Thread.run { [listener] in
        try #require(try listener.wait(for: .readable, milliseconds: Self.waitMilliseconds))
        let connection = try #require(try listener.accept())
        try #require(try Self.read(from: connection) > 0)
        task.cancel()
        return connection
      }
    }

    func isClosedByClient(_ connection: Descriptor) async throws -> Bool {
      try await Thread.run { try Self.read(from: connection) == 0 }
    }

    func hasWaitingClient() throws -> Bool {
      try listener.wait(for: .readable, milliseconds: 0)
    }

    private static func read(from connection: Descriptor) throws -> Int {
      try #require(try connection.wait(for: .readable, milliseconds: waitMilliseconds))
      var bytes: [UInt8] = []
      return try #require(try connection.read(into: &bytes))
    }
  }

  @Test(arguments: Method.allCases)
  func aCallToASilentDaemonCanBeCancelled(method: Method) async throws {
    let daemon = try SilentDaemon()
    let task = Task.immediate { [client = daemon.client] in try await method.call(on: client) }
    let connection = try await daemon.receiveRequest(andCancel: task)
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try await daemon.isClosedByClient(connection))
  }

  @Test func aCallToAStoppedDaemonCanBeCancelled() async throws {
    let sandbox = try Sandbox()
    let path = sandbox.socket
    // The listener is listed under its path, and so is each connection to it.
    let countSockets = { @Sendable in
      try Project.text("/proc/net/unix").lines.count { $0.hasSuffix(path) }
    }
    try eventually { try countSockets() == 1 }
    try sandbox.daemon.signal(SIGSTOP)

    let task = Task.immediate { try await Client(socket: path).status() }
    try await Thread.run {
      try eventually { try countSockets() > 1 }
      task.cancel()
    }
    await #expect(throws: CancellationError.self) { try await task.value }
    withExtendedLifetime(sandbox) {}
  }

  @Test func aTaskThatIsAlreadyCancelledSendsNothing() async throws {
    let daemon = try SilentDaemon()
    let task = Task.immediate { [client = daemon.client] in
      withUnsafeCurrentTask { $0?.cancel() }
      try await client.send(.start())
    }
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try !daemon.hasWaitingClient())
  }

  @Test func cancellingAWatchEndsItsLoopAndClosesItsConnection() async throws {
    let daemon = try SilentDaemon()
    let task = Task.immediate { [client = daemon.client] in
      for try await _ in client.watch() {}
    }
    let connection = try await daemon.receiveRequest(andCancel: task)
    try await task.value
    #expect(try await daemon.isClosedByClient(connection))
  }
}
