import Client
import Core
import Glibc
import Harness
import Posix
import Testing

struct WireTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func badLinesGetErrorsAndRepliesKeepTheirOrder() throws {
    let lines =
      #"{"action":"start","ref":1}\r\n\n nonsense\n[]\n{"get":"/nope","ref":"r"}\n{"action":"start"}\n{"get":"/timers/fast/phase"}"#
    let replies = try sandbox.shell(
      "printf '\(lines)' | socat -t 20 - UNIX-CONNECT:\(sandbox.socket)"
    ).lines.map(
      JSON.init(parsing:))
    #expect(
      replies.map { $0["error"]["code"] } == [
        .null, "bad_request", "bad_request", "not_found", "already_running", .null,
      ])
    #expect(
      replies[0]["ref"] == 1 && replies[3]["ref"] == "r"
        && replies[5] == ["ok": true, "rev": 1, "value": "running"])
  }

  @Test func aRequestWhoseSenderHasGoneIsCarriedOut() throws {
    try sandbox.daemon.signal(SIGSTOP)
    try sandbox.connect().socket.write(
      Array(
        (String(repeating: #"{"action":"todo.add","text":"x"}"# + "\n", count: 999)
          + #"{"action":"start"}"#).utf8))
    try sandbox.daemon.signal(SIGCONT)
    try eventually {
      try sandbox.rev == 1000 && sandbox.connect().query("health")["connections"] == 1
    }
  }

  @Test func aWatchOutlivesItsWritingSideAndSeesOnlyItsPart() throws {
    let watcher = try sandbox.connect()
    #expect(
      try watcher.request(["watch": "/timers/tea/phase", "ref": 7]).object?["value"] == .null)
    watcher.socket.endSending()
    try sandbox.send(["action": "start"])
    try sandbox.send(["action": "toggle", "timer": "tea", "goal": "4m"])
    let line: JSON = [
      "rev": 2, "cause": "toggle", "events": [["name": "start", "timer": "tea"]],
      "patch": [["op": "replace", "path": "", "value": "running"]], "ref": 7,
    ]
    #expect(try watcher.receive() == line)
  }

  @Test func aWatchResumesAcrossARestartAndAForeignOneGetsASnapshot() throws {
    let store = try sandbox.send(["watch": ""])["store"]
    for text in ["a", "b", "c"] { try sandbox.send(["action": "todo.add", "text": text.json]) }
    try sandbox.restart(SIGKILL)
    let watcher = try sandbox.connect()
    #expect(
      try watcher.request(["watch": "/todos", "since": 1, "store": store]) == [
        "ok": true, "rev": 1, "store": store,
      ])
    #expect(try [watcher.receive()["rev"], watcher.receive()["rev"]] == [2, 3])
    for cursor in [(1, "other"), (9, store), (-1, store)] as [(JSON, JSON)] {
      #expect(
        try sandbox.send(["watch": "/todos", "since": cursor.0, "store": cursor.1])["value"].object?
          .count == 3)
    }
    #expect(try sandbox.ctl("get", "--rev", "1", "/todos").json.object?.count == 1)
  }

  @Test func aWatcherThatStopsReadingGetsASnapshotInstead() throws {
    let watcher = try sandbox.connect()
    try sandbox.send(["action": "todo.add", "text": "x"])
    var mirror = try watcher.request(["watch": ""])["value"]
    for round in 0..<60 {
      try sandbox.send([
        "action": "todo.update", "id": 1,
        "text": "\(round)\(String(repeating: "x", count: 200_000))",
      ])
    }
    var (line, patches) = (try watcher.receive(), 0)
    while let patch = line["patch"].array {
      (mirror, line, patches) = (
        try mirror.patched(with: patch), try watcher.receive(), patches + 1
      )
    }
    #expect(try patches < 30 && line["rev"] == 61 && line["value"] == sandbox.get(""))
  }

  @Test func onceMakesARetrySafeAcrossACrash() throws {
    let first = try sandbox.send(["action": "begin", "once": "k"])
    try sandbox.restart(SIGKILL)
    #expect(
      try sandbox.send(["action": "start", "goal": "1h", "once": "k", "ifRev": 0]) == first
        && sandbox.rev == 1)
    #expect(try sandbox.refusal(["action": "finish", "once": "k"])?.code == .conflict)
  }

  @Test func compareAndSetLosesNoUpdate() throws {
    let id = try String(json: sandbox.send(["action": "todo.add", "text": "0"])["result"]["id"])
    let script = """
      for _ in 1 2 3 4 5; do until
        read -r rev count < <(ctl send --json '{"get":"/todos/\(id)/text"}' | jq -r '"\\(.rev) \\(.value)"')
        ctl send entry.add text=noise >/dev/null
        ctl send todo.update id=1 text=$((count + 1)) ifRev=$rev ifPath=/todos/\(id)
      do :; done; done
      """
    let clients = try (1...3).map { _ in try sandbox.spawn(["bash", "-c", script]) }
    #expect(
      try clients.map { try $0.wait() } == [0, 0, 0] && sandbox.get("/todos/\(id)/text") == "15")
    #expect(try sandbox.refusal(["action": "start", "ifRev": 1])?.code == .conflict)
  }

  @Test func aBatchIsOneRevisionAndOneUndoStep() throws {
    #expect(try sandbox.refusal(["batch": [["action": "start"], ["action": "nope"]]])?.index == 1)
    #expect(
      try sandbox.send(["batch": [["action": "start"], ["action": "todo.add", "text": "x"]]])["rev"]
        == 1)
    try sandbox.restart()
    #expect(
      try sandbox.ctl("undo").output == "Took back: batch of 2 actions.\n"
        && sandbox.get("") == State().json)
    try sandbox.ctl("undo", status: 1)
    try sandbox.ctl("redo")
    #expect(
      try sandbox.ctl("log", "--json").json.array?.map { $0["cause"] } == ["batch", "undo", "redo"])
  }

  @Test func anImportLargerThanALineIsOneChangeAndARefusedPartSpoilsIt() throws {
    let note = String(repeating: "n", count: 200_000)
    let rows = Workload.csv(fasts: 100).lines.dropFirst().dropLast().map { "\($0),\(note)\n" }
    #expect(
      try sandbox.ctl("import", "--json", "-", input: "start,end,goal,note\n" + rows.joined()).json[
        "added"] == 100
        && sandbox.rev == 1)
    try sandbox.ctl("undo")
    let replies = try sandbox.connect().pipeline([
      ["action": "import", "more": true, "records": ["tags": ["a": ["name": "a"]]]],
      ["action": "import", "more": true, "records": ["tags": 1]], ["action": "import"],
    ])
    #expect(
      try replies.map { $0["ok"] } == [true, false, false] && sandbox.get("") == State().json)
  }

  @Test func stagedPartsOutliveADryRunAndARefusedCommit() throws {
    try sandbox.connect().pipeline([
      ["action": "import", "more": true, "records": ["tags": ["a": ["name": "a"]]]],
      ["action": "import", "dryRun": true],
      ["action": "import", "ifRev": 9], ["action": "import"],
    ])
    #expect(
      try sandbox.get("/tags/a/name") == "a"
        && sandbox.refusal(["action": "start", "once": ""])?.code == .badRequest)
  }

  @Test func afterAPurgeDeletedTextIsInNoFile() throws {
    try sandbox.send(["action": "entry.add", "text": "my-secret", "once": "k"])
    try sandbox.send(["action": "todo.add", "text": "my-secret", "due": "2020-01-01"])
    try sandbox.send(["action": "todo.add", "text": "kept"])
    try sandbox.restart()
    try sandbox.send([
      "batch": [["action": "entry.remove", "id": 1], ["action": "todo.remove", "id": 1]]
    ])
    try sandbox.ctl("send", "purge", status: 1)
    try sandbox.ctl("send", "purge", "confirm=true")
    try sandbox.run(["grep", "-r", "my-secret", sandbox.data], status: 1)
    try sandbox.restart()
    #expect(
      try sandbox.refusal(["action": "undo"]) != nil && sandbox.get("/todos").object?.count == 1
        && sandbox.rev == 6)
  }
}
