import Client
import Core
import Harness
import Posix

/// The one client that talks to both Vigil and Redis. It parses nothing, and only counts lines.
struct LineClient {
  private let socket: Descriptor

  init(_ path: String) throws { socket = try .connect(to: path) }

  func call(_ request: [UInt8], lines: Int = 1) throws {
    try socket.write(request)
    try read(lines: lines)
  }

  func read(lines: Int) throws {
    var (bytes, seen) = ([UInt8](), 0)
    while seen < lines {
      bytes.removeAll(keepingCapacity: true)
      guard try socket.read(into: &bytes) != 0, bytes.first != .ascii("-") || seen > 0 || lines > 1,
        !bytes.starts(with: "{\"ok\":false".utf8)
      else {
        throw HarnessError("The server refused: \(String(decoding: bytes, as: UTF8.self))")
      }
      seen += bytes.count { $0 == .newline }
    }
  }
}

let addTodo: [UInt8] = (["action": "todo.add", "text": "Buy salt in town"] as JSON).line

func measureStatus() throws {
  let sandbox = try Sandbox()
  try sandbox.send(["action": "start"])
  try sandbox.write(
    "bind_to_address \"\(sandbox.root)/mpd\"\nzeroconf_enabled \"no\"\naudio_output {\ntype \"null\"\nname \"null\"\n}\n",
    to: "mpd.conf")
  let mpd = try sandbox.spawn(["mpd", "--no-daemon", "mpd.conf"])
  sandbox.environment["MPD_HOST"] = sandbox.root + "/mpd"
  try eventually { try sandbox.run(["mpc", "status"]).hasExited }
  try sandbox.run(["timew", "start", "fast", ":yes"])
  let runs = try (1...5).map { _ -> [Double] in
    try sandbox.run([
      "hyperfine", "-N", "--warmup", "20", "--runs", "200", "--export-json", "times", "ctl status",
      "mpc status",
      "timew",
    ])
    return try (JSON(parsing: sandbox.read("times"))["results"].array ?? []).map {
      try Double(json: $0["median"])
    }
  }
  let times = (0..<3).map { column in runs.map { $0[column] }.sorted()[2] }
  try compare("`ctl status`, whole process", times[0], "`mpc status`", times[1], limit: 1.5)
  try compare("`ctl status`, whole process", times[0], "`timew`", times[2], limit: 1)
  try mpd.stop()
}

func measureAgainstRedis() throws {
  let sandbox = try Sandbox()
  let path = sandbox.root + "/redis"
  let server = try sandbox.spawn([
    "redis-server", "--port", "0", "--unixsocket", path, "--appendonly", "yes", "--appendfsync",
    "always", "--save", "",
  ])
  try eventually { Files.exists(path) }
  let (vigil, redis) = try (LineClient(sandbox.socket), LineClient(path))
  let value = String(repeating: "x", count: 200)
  let set = Array("SET todo \(value)\r\n".utf8)

  var times = try medians(
    rounds: 20, each: 200, [{ try vigil.call(addTodo) }, { try redis.call(set) }])
  try compare("One durable action", times[0], "Redis `SET`", times[1], limit: 1.25)

  let (actions, sets) = (
    Array(repeatElement(addTodo, count: 100).joined()),
    Array(repeatElement(set, count: 100).joined())
  )
  times = try medians(
    rounds: 20, each: 10,
    [{ try vigil.call(actions, lines: 100) }, { try redis.call(sets, lines: 100) }])
  try compare(
    "An action pipelined by the hundred", times[0] / 100, "Redis `SET`", times[1] / 100, limit: 4)

  let watchers = try (0..<100).map { _ in
    try (vigil: LineClient(sandbox.socket), redis: LineClient(path))
  }
  for watcher in watchers {
    try watcher.vigil.call((["watch": "/todos", "snapshot": false] as JSON).line)
    try watcher.redis.call(Array("SUBSCRIBE todos\r\n".utf8), lines: 6)
  }
  let publish = set + "PUBLISH todos \(value)\r\n".utf8
  times = try medians(
    rounds: 20, each: 50,
    [
      {
        try vigil.call(addTodo)
        for watcher in watchers { try watcher.vigil.read(lines: 1) }
      },
      {
        try redis.call(publish, lines: 2)
        for watcher in watchers { try watcher.redis.read(lines: 7) }
      },
    ])
  try compare(
    "From an action to the last of 100 watchers", times[0], "Redis `SET` and `PUBLISH`", times[1],
    limit: 1.5)
  try server.stop()
}
