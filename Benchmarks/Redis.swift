import Core
import Harness
import Posix

/// Times durable changes, beside a Redis that also syncs before each reply.
func measureAgainstRedis() throws {
  let sandbox = try Sandbox()
  let earlier = try Sandbox.release2()
  // Many users have this folder, and the daemon has to look into it after each change.
  for home in [sandbox, earlier] {
    try Files.makeFolder(home.root + "/.config/vigil/hooks")
  }
  let redisSocket = sandbox.root + "/redis"
  let server = try sandbox.spawn([
    "redis-server", "--port", "0", "--unixsocket", redisSocket,
    "--appendonly", "yes", "--appendfsync", "always", "--save", "",
  ])
  // The socket's file is there a moment before Redis listens on it.
  try eventually {
    _ = try LineClient(redisSocket)
    return true
  }

  let contest = try Contest(
    vigilSocket: sandbox.socket, release2Socket: earlier.socket, redisSocket: redisSocket)
  try contest.measureOneAction()
  try contest.measurePipelining()
  try contest.measureWatchers()
  try server.stop()
}

/// A client of each server, and the work that they are compared on.
private struct Contest {
  /// About as large as a stored to-do.
  private static let value: String = String(repeating: "x", count: 200)
  /// Redis confirms a subscription in this many lines.
  private static let subscriptionLines: Int = 6
  /// Redis delivers a published message in this many lines.
  private static let messageLines: Int = 7

  private let vigilSocket: String
  private let redisSocket: String
  private let vigil: LineClient
  private let release2: LineClient
  private let redis: LineClient
  private let set: [UInt8] = Array("SET todo \(value)\r\n".utf8)

  init(vigilSocket: String, release2Socket: String, redisSocket: String) throws {
    self.vigilSocket = vigilSocket
    self.redisSocket = redisSocket
    vigil = try LineClient(vigilSocket)
    release2 = try LineClient(release2Socket)
    redis = try LineClient(redisSocket)
  }

  func measureOneAction() throws {
    try measure("One durable action", inGroupsOf: 1, groupsPerRound: 200, limit: 1.4)
  }

  func measurePipelining() throws {
    try measure("An action pipelined by the hundred", inGroupsOf: 100, groupsPerRound: 10, limit: 3)
  }

  private func measure(_ work: String, inGroupsOf count: Int, groupsPerRound: Int, limit: Double)
    throws
  {
    let actions = Array(repeatElement(addTodo, count: count).joined())
    let sets = Array(repeatElement(set, count: count).joined())
    let groupTimes = try medians(
      rounds: 20, each: groupsPerRound,
      of: [
        { try vigil.call(actions, lines: count) },
        { try redis.call(sets, lines: count) },
        { try release2.call(actions, lines: count) },
      ])
    let times = groupTimes.map { time in time / Double(count) }
    try compare(work, times[0], "Redis `SET`", times[1], limit: limit)
    try compare(work, times[0], release2: times[2])
  }

  func measureWatchers() throws {
    let count = 100
    let watchers = try (0..<count).map { _ in try LineClient(vigilSocket) }
    let subscribers = try (0..<count).map { _ in try LineClient(redisSocket) }
    let watch: JSON = ["watch": "/todos", "snapshot": false]
    for watcher in watchers {
      try watcher.call(watch.line)
    }
    for subscriber in subscribers {
      try subscriber.call(Array("SUBSCRIBE todos\r\n".utf8), lines: Self.subscriptionLines)
    }

    let setAndPublish = set + "PUBLISH todos \(Self.value)\r\n".utf8
    let times = try medians(rounds: 20, each: 50) {
      try vigil.call(addTodo)
      for watcher in watchers { try watcher.read(lines: 1) }
    } theirs: {
      try redis.call(setAndPublish, lines: 2)
      for subscriber in subscribers { try subscriber.read(lines: Self.messageLines) }
    }
    try compare(
      "From an action to the last of 100 watchers", times.ours,
      "Redis `SET` and `PUBLISH`", times.theirs, limit: 1.5)
  }
}
