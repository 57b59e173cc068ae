import Client
import Core

/// Talking to a sandbox's daemon. Each call makes a connection of its own.
extension Sandbox {
  package func connect() throws -> Connection {
    try Connection(path: socket)
  }

  /// Sends a request and returns its reply, or throws its refusal.
  @discardableResult
  package func send(_ request: JSON) throws -> JSON {
    try connect().request(request)
  }

  /// The refusal that a request meets, or `nil` if it is carried out.
  package func refusal(_ request: JSON) throws -> Refusal? {
    do {
      try send(request)
      return nil
    } catch let refusal as Refusal {
      return refusal
    }
  }

  /// Sends a request that has to be refused, and returns the refusal.
  package func sendRefused(_ request: JSON) throws -> Refusal {
    guard let refusal = try refusal(request) else {
      throw HarnessError("This was carried out, not refused: \(request)")
    }
    return refusal
  }

  /// The part of the state at a JSON pointer.
  package func get(_ pointer: String) throws -> JSON {
    try send(["get": pointer.json])["value"]
  }

  /// The records of a table, such as `/todos`.
  package func records(_ pointer: String) throws -> [JSON] {
    guard let table = try get(pointer).object else {
      throw HarnessError("\(pointer) is not a table.")
    }
    return table.values
  }

  /// Waits until the part of the state at a JSON pointer is `expected`.
  package func waitFor(
    _ pointer: String, toBe expected: JSON, file: String = #fileID, line: Int = #line
  ) throws {
    try eventually(equals: expected, file: file, line: line) { try get(pointer) }
  }

  /// The store's revision.
  package var rev: Int {
    // Every reply has the revision, and the filter is a small thing to ask for.
    get throws { try Int(json: send(["get": "/filter"])["rev"]) }
  }

  /// The id by which a watcher tells this store from any other.
  package var storeID: JSON {
    get throws { try send(["watch": ""])["store"] }
  }

  /// The answer to the `health` query.
  package var health: JSON {
    get throws { try connect().query("health") }
  }

  /// How many descriptors the daemon has open, once the asker is its only client.
  ///
  /// A connection that the daemon has yet to close would otherwise count, and could hide a leak.
  package func descriptorCountWithOneClient() throws -> Int {
    let connection = try connect()
    defer { withExtendedLifetime(connection) {} }
    try eventually(equals: 1) { try connection.query("health")["connections"].int }
    return try daemon.descriptorCount
  }
}

extension Connection {
  /// The daemon stops reading from a client that leaves too many replies unread.
  private static let requestsInFlight: Int = 500

  /// The next line, as JSON.
  package func receive() throws -> JSON {
    try JSON(reply: exchange([]))
  }

  /// Sends requests without waiting for each reply, and returns the replies, refusals included.
  @discardableResult
  package func pipeline(_ requests: [JSON]) throws -> [JSON] {
    var replies: [JSON] = []
    for start in stride(from: 0, to: requests.count, by: Self.requestsInFlight) {
      let group = requests[start...].prefix(Self.requestsInFlight)
      try socket.write(group.flatMap(\.line))
      for _ in group {
        replies.append(try receive())
      }
    }
    return replies
  }
}
