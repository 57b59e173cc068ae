import Client
import Core
import Glibc
import Harness
import Testing

/// A watcher that keeps a mirror by patches, and resumes after a restart.
private final class Follower {
  let pointer: String
  private var connection: Connection
  private var (mirror, rev, store): (JSON, JSON, JSON)

  init(_ pointer: String, _ sandbox: Sandbox) throws {
    (self.pointer, connection) = (pointer, try sandbox.connect())
    let reply = try connection.request(["watch": pointer.json])
    (mirror, rev, store) = (reply["value"], reply["rev"], reply["store"])
  }

  func resume(_ sandbox: Sandbox) throws {
    connection = try sandbox.connect()
    #expect(
      try connection.request(["watch": pointer.json, "since": rev, "store": store]).object?["value"]
        == nil)
  }

  /// The reply to a `get` on the same connection follows every patch before it.
  func check() throws {
    try connection.socket.write(JSON.null.with("get", pointer.json).line)
    var line = try connection.receive()
    while let patch = line["patch"].array {
      (mirror, rev, line) = (try mirror.patched(with: patch), line["rev"], try connection.receive())
    }
    try #require(mirror == line["value"], "\(pointer)")
  }
}

struct PropertyTests {
  @Test(arguments: 1...3) func mirrorsEqualGetAndUndoRestores(seed: Int) throws {
    let sandbox = try Sandbox()
    var random = Seeded(seed)
    let followers = try [
      "", "/timers", "/timers/tea", "/timers/fast/goal", "/todos", "/tags/a~1b", "/filter",
    ].map {
      try Follower($0, sandbox)
    }
    var (past, future, current) = ([JSON](), [JSON](), try sandbox.get(""))
    for _ in 0..<400 {
      let (choice, rev) = (random.number(below: 40), try sandbox.rev)
      switch choice {
      case 0..<7:
        #expect(try (sandbox.refusal(["action": "undo"]) == nil) == !past.isEmpty)
        if let earlier = past.popLast() { future.append(exchange(&current, with: earlier)) }
      case 7..<11:
        #expect(try (sandbox.refusal(["action": "redo"]) == nil) == !future.isEmpty)
        if let later = future.popLast() { past.append(exchange(&current, with: later)) }
      default:
        _ = try sandbox.refusal(
          choice < 17
            ? ["batch": [Workload.action(&random), Workload.action(&random)]]
            : Workload.action(&random))
        guard try sandbox.rev > rev else { break }
        past.append(exchange(&current, with: try sandbox.get("")))
        future = []
        #expect(
          try past.last != current
            && sandbox.send(["get": "", "rev": rev.json])["value"] == past.last)
      }
      if choice % 20 == 0 {
        try sandbox.restart(choice == 0 ? SIGKILL : SIGTERM)
        for follower in followers { try follower.resume(sandbox) }
      }
      try #require(try sandbox.get("") == current)
      let used = ["todos", "entries"].flatMap { current[$0].object?.values ?? [] }.flatMap {
        $0["tags"].array ?? []
      }
      #expect(used.allSatisfy { current["tags"][$0.string ?? ""]["name"] == $0 })
      for follower in followers { try follower.check() }
    }
  }

  @Test func independentJudgesAcceptTheStreamAndTheSchema() throws {
    let sandbox = try Sandbox()
    var random = Seeded(9)
    let watch = try sandbox.spawn(["ctl", "watch"])
    try eventually { watch.lines.count == 1 }
    let actions = (0..<300).map { _ in Workload.action(&random) }
    try sandbox.connect().pipeline(actions)
    try eventually { try watch.lines.count == sandbox.rev + 1 }
    let evidence: JSON = try [
      "lines": .array(watch.lines.map(JSON.init(parsing:))), "state": sandbox.get(""),
      "schema": sandbox.connect().query("schema"), "actions": .array(actions),
    ]
    let judge = """
      import json, sys, jsonpatch
      from jsonschema import Draft202012Validator as Validator
      given = json.load(sys.stdin)
      schema, state = given["schema"], given["lines"][0]["value"]
      for part in [schema["state"], *schema["actions"].values(), *schema["queries"].values()]:
          Validator.check_schema(part)
      for action in given["actions"]:
          Validator(schema["actions"][action["action"]]).validate(action)
      for line in given["lines"][1:]:
          state = jsonpatch.apply_patch(state, line["patch"])
          Validator(schema["state"]).validate(state)
      print(state == given["state"], Validator(schema["state"]).is_valid({**state, "filter": 1}))
      """
    #expect(
      try sandbox.run(["/usr/bin/python3", "-c", judge], input: evidence.description).output
        == "True False\n")
  }
}
