/// Every open connection, and the list of those that have something to do in the next turn.
@Loop
final class Connections {
  /// By the number of their socket.
  private var open: [Int32: Connection] = [:]
  private(set) var scheduled: [Connection] = []
  private var activityCount: Int = 0

  var count: Int { open.count }
  var all: some Sequence<Connection> { open.values }

  subscript(socketNumber: Int32) -> Connection? {
    open[socketNumber]
  }

  func contains(_ connection: Connection) -> Bool {
    open[connection.socket.number] === connection
  }

  func add(_ connection: Connection) {
    open[connection.socket.number] = connection
  }

  func remove(_ connection: Connection) {
    open[connection.socket.number] = nil
  }

  /// Makes it the connection that was active last.
  func noteActivity(of connection: Connection) {
    activityCount += 1
    connection.lastActivity = activityCount
  }

  /// Has the server attend to a connection in its next turn.
  func schedule(_ connection: Connection) {
    guard !connection.isScheduled else { return }
    connection.isScheduled = true
    scheduled.append(connection)
  }

  func takeScheduled() -> [Connection] {
    for connection in scheduled {
      connection.isScheduled = false
    }
    return exchange(&scheduled, with: [])
  }
}
