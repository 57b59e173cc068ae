import Client
import Core
import Glibc
import Harness
import Posix
import Testing

struct ClientPressureTests {
  /// In KiB, as `docs/protocol.md` states it.
  private static let memoryBound = 300 << 10

  let sandbox: Sandbox

  init() throws {
    var limit = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
    limit.rlim_cur = min(limit.rlim_max, 8192)
    setrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
    sandbox = try Sandbox(starts: false)
    try sandbox.start(under: ["prlimit", "--data=1000000000"])
  }

  private func expectHealthy() throws {
    try eventually { try sandbox.send(["action": "toggle"])["ok"] == true }
    #expect(
      try sandbox.daemon.figure("VmHWM") < Self.memoryBound
        && sandbox.daemon.errors.lines.count < 50)
  }

  /// Sends until the daemon takes no more.
  private func stuff(_ connection: Connection, with bytes: [UInt8], times: Int) throws {
    for _ in 0..<times {
      var rest = bytes[...]
      while !rest.isEmpty {
        guard try connection.socket.wait(for: .writable, milliseconds: 300),
          let sent = connection.send(rest)
        else {
          return
        }
        rest.removeFirst(sent)
      }
    }
  }

  @Test func aThousandWatchersWhoStoppedReadingAndTheConnectionLimit() throws {
    try Workload.fill(sandbox, fasts: 3650, todos: 1, entries: 0)
    var clients = try (0..<1000).map { _ in try sandbox.connect() }
    for client in clients { try client.socket.write(JSON.null.with("watch", "").line) }
    try sandbox.connect().pipeline(
      Array(repeating: ["action": "toggle", "timer": "tea", "goal": "1h"], count: 10_000))
    for round in 0..<100 {
      try sandbox.send([
        "action": "todo.update", "id": 1,
        "text": "\(round)\(String(repeating: "x", count: 100_000))",
      ])
    }
    try expectHealthy()
    #expect(try clients[999].receive()["value"]["history"].object?.count == 3650)
    clients += try (0..<24).map { _ in try sandbox.connect() }
    #expect(try clients[1023].query("version")["protocol"] == 1)
    for _ in 0..<100 {
      #expect(try sandbox.refusal(["get": ""])?.message.contains("1024 connections") == true)
    }
    clients = []
    try expectHealthy()
  }

  @Test func floodersAndADripDelayNobody() throws {
    try Workload.fill(sandbox, fasts: 100, todos: 0, entries: 0)
    let flooders = try (0..<12).map { _ in try sandbox.connect() }
    for flooder in flooders {
      try stuff(
        flooder, with: Array(String(repeating: "{\"query\":\"history\"}\nx\n", count: 1000).utf8),
        times: 100)
    }
    let hoarders = try (0..<30).map { _ in try sandbox.connect() }
    for hoarder in hoarders {
      try stuff(hoarder, with: Array(repeating: 32, count: 1 << 20), times: 15)
    }
    let drip = try sandbox.connect()
    for byte in JSON.null.with("get", "/filter").line {
      try drip.socket.write([byte])
      try sandbox.send(["action": "toggle"])
    }
    #expect(try drip.receive()["value"] == "all")
    try expectHealthy()
    withExtendedLifetime((flooders, hoarders)) {}
  }

  @Test func runningOutOfDescriptorsIsSaidAndPasses() throws {
    let first = try sandbox.connect()
    try first.request(["action": "toggle"])
    try eventually { try sandbox.daemon.figure("Threads") == 1 }
    try sandbox.run(["prlimit", "--pid", String(sandbox.daemon.id), "--nofile=40:40"])
    var others = try (0..<200).map { _ in try sandbox.connect() }
    #expect(
      try others[199].receive()["error"]["message"].string?.contains("descriptors") == true
        && first.request(["action": "toggle"])["rev"] == 2)
    others = []
    try expectHealthy()
  }

  @Test func eachLimitJustBelowAndFarAbove() throws {
    func reply(_ line: String) throws -> JSON {
      try JSON(reply: sandbox.connect().exchange(Array((line + "\n").utf8)))
    }
    func message(_ line: String) throws -> String {
      try reply(line)["error"]["code"] == "too_large"
        ? reply(line)["error"]["message"].description : ""
    }
    func text(_ count: Int) -> String {
      #"{"action":"todo.add","text":"\#(String(repeating: "x", count: count))"}"#
    }
    func nested(_ depth: Int) -> String {
      #"{"action":"start","x":\#(String(repeating: "[", count: depth - 1) + String(repeating: "]", count: depth - 1))}"#
    }
    #expect(
      try reply(text(Limit.text))["ok"] == true && message(text(Limit.text + 1)).contains("256 KiB")
        && message(text(15 << 20)).contains("256 KiB"))
    #expect(
      try reply(nested(64))["error"]["code"] == "invalid_argument"
        && message(nested(65)).contains("64")
        && message(nested(1_000_000)).contains("64"))
    let get = #"{"get":"/filter"}"#
    #expect(
      try reply(get + String(repeating: " ", count: Limit.requestLine - get.count))["ok"] == true)
    #expect(
      try message(get + String(repeating: " ", count: Limit.requestLine - get.count + 1)).contains(
        "16 MiB")
        && message(text(100 << 20)).contains("16 MiB"))
    #expect(try message("[" + String(repeating: "0,", count: 8_000_000) + "0]").contains("values"))
    try expectHealthy()

    let cap = "ulimit -d 2000000; timeout 100 ctl import --dry-run"
    #expect(
      try sandbox.shell("truncate -s 50G huge; \(cap) huge", status: 1).errors.contains("128 MiB"))
    #expect(try sandbox.shell("\(cap) /dev/zero", status: 1).errors.contains("128 MiB"))
    let rows =
      "echo start,end,note; for day in $(seq 1000 1499); do printf '%s-01-01 10:00Z,%s-01-02 10:00Z,%0262000d\\n' $day $day 0; done"
    #expect(
      try sandbox.shell("{ \(rows); } >large; \(cap) large").output.contains("500 would be added"))
  }
}
