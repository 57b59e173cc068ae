import Client
import Core
import Glibc
import Harness
import Testing

/// What has to hold after any sequence of actions, checked on random ones.
struct PropertyTests {
  private enum Step {
    case undo
    case redo
    case batch
    case action
  }

  /// Each step is in here as often as it should come up.
  private static let steps: [Step] = [
    repeatElement(Step.undo, count: 7),
    repeatElement(Step.redo, count: 4),
    repeatElement(Step.batch, count: 6),
    repeatElement(Step.action, count: 23),
  ].flatMap { $0 }

  /// Two of the draws among `steps` are followed by a restart, with these signals.
  private static let restarts = [0: SIGKILL, 20: SIGTERM]

  private static let watchedPointers = [
    "", "/timers", "/timers/tea", "/timers/fast/goal", "/todos", "/tags/a~1b", "/filter",
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: 1...3)
  func mirrorsEqualGetAndUndoRestores(seed: Int) throws {
    var random = Seeded(seed)
    let followers = try Self.watchedPointers.map { try Follower($0, in: sandbox) }
    var model = UndoModel(current: try sandbox.get(""))

    for _ in 0..<400 {
      let draw = random.number(below: Self.steps.count)
      try take(Self.steps[draw], &model, &random)
      if let signal = Self.restarts[draw] {
        try sandbox.restart(signal)
        for follower in followers { try follower.resume(in: sandbox) }
      }

      let state = try sandbox.get("")
      try #require(state == model.current)
      #expect(Invariants.violations(in: state) == [])
      for follower in followers { try follower.checkMirror() }
    }
  }

  /// Real hooks and alarms come when they come, so this checks what holds at every revision.
  /// `ModelTests` tries far more orders of them, each the same on every run.
  @Test func hooksAlarmsImportsAndRestoresBreakNothing() throws {
    let server = try WebDAVServer(.rclone)
    defer { withExtendedLifetime(server) {} }
    let machine = try server.newMachine()
    try machine.hook("goalReached", #"echo '{"action":"start","timer":"tea","goal":"2h"}'"#)
    try machine.hook(
      "todo.due", #"echo '{"action":"todo.update","id":"last","due":"2998-01-01T12:00:00Z"}'"#)
    try machine.hook("finish", #"echo '{"action":"entry.add","text":"finished","tags":["hook"]}'"#)
    var random = Seeded(4)
    var exports = [try machine.connect().query("export")]

    for _ in 0..<250 {
      let before = try machine.send(["get": ""])
      let request = try disturb(machine, exports: exports, &random)
      let after = try machine.send(["get": ""])

      #expect(Invariants.violations(in: after["value"]) == [])
      let gone = Invariants.recordIDs(in: before["value"])
        .subtracting(Invariants.recordIDs(in: after["value"]))
      let name = request?["action"].string ?? ""
      #expect(gone.isEmpty || name.hasSuffix(".remove") || ["wipe", "undo", "redo"].contains(name))
      guard random.oneIn(10) else { continue }

      let export = try machine.connect().query("export")
      exports.append(export)
      let empty = try Sandbox()
      try empty.send(["action": "import", "records": export])
      // An overdue timer finishes by itself as soon as it has arrived.
      let arrived = try empty.send(["get": "", "rev": min(1, empty.rev).json])["value"]
      #expect(Invariants.losses(from: export, to: arrived) == [])
    }
    #expect(try machine.health["database"]["setAside"]["count"] == 0)
  }

  /// Does something at random, and returns the request if it was one.
  private func disturb(_ machine: Sandbox, exports: [JSON], _ random: inout Seeded) throws -> JSON?
  {
    let request: JSON
    switch random.number(below: 20) {
    case 0:
      let before = try machine.send(["get": ""])
      try machine.restart(SIGKILL)
      #expect(try machine.send(["get": "", "rev": before["rev"]]) == before)
      return nil
    case 1: request = ["action": random.pick(["cloud.store", "cloud.restore"])]
    case 2: request = ["action": "import", "records": random.pick(exports)]
    case 3, 4: request = ["action": "start", "timer": "tea", "goal": 1, "at": .secondsAgo(5)]
    case 5: request = ["action": "todo.add", "text": "late", "due": "2020-01-01"]
    case 6...9: request = ["action": random.pick(["undo", "undo", "redo"])]
    default: request = Workload.action(&random)
    }
    let refusal = try machine.refusal(request)
    if ["undo", "redo", "import"].contains(request["action"]) {
      #expect(refusal == nil || refusal?.code == .notFound)
    }
    return request
  }

  @Test func independentJudgesAcceptTheStreamAndTheSchema() throws {
    var random = Seeded(9)
    let watch = try sandbox.spawn(["ctl", "watch"])
    try eventually(equals: 1) { watch.lines.count }
    let actions = (0..<300).map { _ in Workload.action(&random) }
    try sandbox.connect().pipeline(actions)
    // The first line is the snapshot.
    try eventually { try watch.lines.count == sandbox.rev + 1 }

    let evidence: JSON = try [
      "lines": .array(watch.jsonLines),
      "state": sandbox.get(""),
      "schema": sandbox.connect().query("schema"),
      "actions": .array(actions),
    ]
    // This fails if a schema is not valid, or if an action or a state does not fit its schema.
    let judge = """
      import json, sys, jsonpatch
      from jsonschema import Draft202012Validator as Validator
      given = json.load(sys.stdin)
      schema = given["schema"]
      for part in [schema["state"], *schema["actions"].values(), *schema["queries"].values()]:
          Validator.check_schema(part)
      for action in given["actions"]:
          Validator(schema["actions"][action["action"]]).validate(action)
      state = given["lines"][0]["value"]
      for line in given["lines"][1:]:
          state = jsonpatch.apply_patch(state, line["patch"])
          Validator(schema["state"]).validate(state)
      print(json.dumps({
          "patchesLeadToTheState": state == given["state"],
          "acceptsAWrongState": Validator(schema["state"]).is_valid({**state, "filter": 1}),
      }))
      """
    let verdict = try sandbox.run(["/usr/bin/python3", "-c", judge], input: "\(evidence)").json

    #expect(verdict["patchesLeadToTheState"] == true)
    #expect(verdict["acceptsAWrongState"] == false)
  }

  /// Takes a step in both the daemon and the model.
  private func take(_ step: Step, _ model: inout UndoModel, _ random: inout Seeded) throws {
    switch step {
    case .undo:
      let isAccepted = try sandbox.refusal(["action": "undo"]) == nil
      let isPossible = model.undo()
      #expect(isAccepted == isPossible)
    case .redo:
      let isAccepted = try sandbox.refusal(["action": "redo"]) == nil
      let isPossible = model.redo()
      #expect(isAccepted == isPossible)
    case .batch:
      try change(["batch": [Workload.action(&random), Workload.action(&random)]], &model)
    case .action:
      try change(Workload.action(&random), &model)
    }
  }

  /// Sends a request, which may be refused or may change nothing.
  private func change(_ request: JSON, _ model: inout UndoModel) throws {
    let revBefore = try sandbox.rev
    _ = try sandbox.refusal(request)
    guard try sandbox.rev > revBefore else { return }

    let before = model.current
    let after = try sandbox.get("")
    #expect(after != before, "\(request) made a revision, so it must have changed something.")
    let readBack = try sandbox.send(["get": "", "rev": revBefore.json])["value"]
    #expect(readBack == before)
    model.change(to: after)
  }
}

/// Undo and redo in the plainest way: with two stacks of whole states.
private struct UndoModel {
  private(set) var current: JSON
  private var past: [JSON] = []
  private var future: [JSON] = []

  init(current: JSON) {
    self.current = current
  }

  mutating func change(to state: JSON) {
    past.append(current)
    current = state
    future = []
  }

  /// Returns whether there was anything to undo.
  mutating func undo() -> Bool {
    guard let earlier = past.popLast() else { return false }
    future.append(current)
    current = earlier
    return true
  }

  /// Returns whether there was anything to redo.
  mutating func redo() -> Bool {
    guard let later = future.popLast() else { return false }
    past.append(current)
    current = later
    return true
  }
}

/// A watcher that keeps a mirror by patches, and resumes after a restart.
private final class Follower {
  private let pointer: String
  private let store: JSON
  private var connection: Connection
  private var mirror: JSON
  private var rev: JSON

  init(_ pointer: String, in sandbox: Sandbox) throws {
    self.pointer = pointer
    connection = try sandbox.connect()
    let snapshot = try connection.request(["watch": pointer.json])
    store = snapshot["store"]
    mirror = snapshot["value"]
    rev = snapshot["rev"]
  }

  func resume(in sandbox: Sandbox) throws {
    connection = try sandbox.connect()
    let reply = try connection.request(["watch": pointer.json, "since": rev, "store": store])
    #expect(reply.object?["value"] == nil, "A watch that resumes needs no snapshot.")
  }

  /// Applies the patches that have come, and requires that the mirror is what `get` returns.
  func checkMirror() throws {
    // On one connection, the reply to a `get` follows every patch that came before it.
    let get: JSON = ["get": pointer.json]
    try connection.socket.write(get.line)
    var line = try connection.receive()
    while let patch = line["patch"].array {
      mirror = try mirror.patched(with: patch)
      rev = line["rev"]
      line = try connection.receive()
    }
    try #require(mirror == line["value"], "\(pointer)")
  }
}
