import Core
import Harness
import Testing

/// Plants a marker in every kind of record and in every secret, uses every feature, deletes and
/// purges. Then it searches every file, log line and request for each marker.
@Suite(.needsNtfy)
struct MarkerTests {
  /// It is in every text that is deleted.
  private static let markedDay = "2987-06-05"
  private static let marker = "zqmark"
  private static let place = "zqplace"
  private static let shareToken = "zqsharetoken"
  private static let weatherKey = "zqweatherkey"
  /// `me:` and the WebDAV servers' password, as Basic has it.
  private static let basicLogin = "bWU6cDsjdw=="

  let laptop: Sandbox
  let desktop: Sandbox
  let cloudServer: WebDAVServer
  let syncServer: WebDAVServer
  let ntfy: Ntfy
  let cloud: Wiretap
  let sync: Wiretap
  let phone: Wiretap
  let friends: WebServer
  let weather: WebServer
  let phoneToken: String

  init() throws {
    laptop = try Sandbox(starts: false)
    cloudServer = try WebDAVServer(.apache)
    syncServer = try WebDAVServer(.apache)
    ntfy = try Ntfy(Sandbox(starts: false))
    ntfy.requireLogins(anonymousAccess: "read-write")
    try ntfy.start()
    phoneToken = try ntfy.addUser()
    cloud = try Wiretap(before: cloudServer.url)
    sync = try Wiretap(before: syncServer.url)
    phone = try Wiretap(before: ntfy.url)
    friends = try WebServer { _ in .send(200, "") }
    weather = try WebServer { _ in .send(200, "{}") }

    let login = "user = me\npassword = \(WebDAVServer.password)"
    desktop = try Sandbox(config: Machines.offline + login)
    try laptop.write(
      """
      [cloud]
      url = \(cloud.url)
      \(login)
      [sync]
      \(login)
      [phone]
      token = \(phoneToken)
      [share]
      url = \(friends.url)/topic
      token = \(Self.shareToken)
      auto = yes
      [weather]
      url = \(weather.url)
      geocoding_url = \(weather.url)
      key = \(Self.weatherKey)
      """, to: ".config/vigil/config.ini")
  }

  @Test func nothingLeaksAndNothingOutlastsAPurge() throws {
    try laptop.ctl("journal", "add", "draft \(Self.marker)", status: 3)
    try laptop.start()
    let code = try laptop.setUpSync(at: sync.url)
    try desktop.joinSync(at: sync.url, code: code)
    let app = try PhoneApp(pairing: laptop, through: phone.url)

    let times = try plantMarkers(tappingOn: app)
    let traces = [Self.marker, Self.place] + times + Self.digests
    // The search would find them, were they still there.
    #expect(try traces.filter { try laptop.files(containing: $0).isEmpty } == [])
    #expect(try opened(cloudServer, "*.sealed", code: code).contains(Self.marker))
    #expect(try opened(syncServer, "*.vigil", code: code).contains(Self.marker))
    try deleteEverything()

    let reply = try laptop.ctl("send", "purge", "confirm=true", "discard=true", "--json").json
    try desktop.shell("ctl sync now; ctl send purge confirm=true discard=true; ctl sync now")
    try laptop.ctl("sync", "now")

    #expect(reply["result"]["pending"] == [])
    let remote = try opened(cloudServer, "*", code: code) + opened(syncServer, "*", code: code)
    for trace in traces {
      #expect(
        try laptop.files(containing: trace) + desktop.files(containing: trace) == [], "\(trace)")
      #expect(!remote.contains(trace), "\(trace)")
      #expect(!logs.contains(trace), "\(trace)")
    }
    #expect(try cloudServer.trashCount() + syncServer.trashCount() == 0)
    #expect(try laptop.connect().query("phone")["taps"] == .null)
    #expect(try waitingTaps(of: app) == [])
    try checkSecrets(code: code, topic: String(app.subscription.split(separator: "/")[2]))
    try ntfy.stop()
  }

  /// Returns the times of the fasts, as they are stored.
  private func plantMarkers(tappingOn app: PhoneApp) throws -> [String] {
    let start = try app.tap("Start", secondsAgo: 20 * Length.hour)
    try laptop.ctl("phone", "check")
    try laptop.waitFor("/timers/fast/goalReached", toBe: true)
    let end = try app.tap("Finish", secondsAgo: Length.hour)
    try laptop.ctl("phone", "check")

    let mark = Self.marker
    try laptop.hook("todo.done", #"echo '{"action":"tag.remove","name":"hook\#(mark)"}'"#)
    try laptop.write(#"{"vigil":1,"quotes":{"q":{"text":"\#(mark)"}}}"#, to: "later.json")
    try laptop.write("[2025-03-01 09:00] imported \(mark)\n", to: "journal.txt")
    try laptop.shell(
      """
      ctl history edit last --note 'fast \(mark)'; ctl share
      ctl timer tea\(mark) 4m; ctl stop tea\(mark) --note 'run \(mark)'
      ctl pomodoro round \(mark); ctl pomodoro stop
      ctl todo add todo \(mark) +tag\(mark) due:2020-01-01; ctl todo annotate 1 note \(mark)
      ctl todo 1 start; ctl sync now; ctl track tracked \(mark) +tag\(mark); ctl sync now; ctl track stop
      ctl todo add done \(mark); ctl todo done 2
      ctl todo add Kept +tag\(mark) +home; ctl todo annotate 3 \(mark)
      ctl journal add entry \(mark) @tag\(mark); ctl import journal.txt; rm journal.txt
      ctl send entry.add text=once\(mark) once=key
      ctl send measurement.add kind=kind\(mark) value=1 unit=u\(mark) note=\(mark)
      ctl plan mon 16h --from \(Self.markedDay); ctl rest \(Self.markedDay)
      ctl weather \(Self.place) || true
      ctl cloud store; ctl cloud list; ctl sync now
      """)
    try desktop.shell("ctl sync now; ctl todo edit 1 one \(mark)")
    try laptop.shell("ctl todo edit 1 two \(mark); ctl sync now")
    try desktop.ctl("sync", "now")
    try laptop.shell("ctl sync now; ctl cloud restore")
    try laptop.shell("ctl import later.json; rm later.json; ctl cloud store; ctl undo")
    #expect(try laptop.conflicts.count == 1)

    try laptop.setRowAside(holding: mark)
    try laptop.ctl("cloud", "store")
    let goal = start + 16 * Length.hour
    return [Self.markedDay, start.description, end.description, String(goal.seconds)]
  }

  private func deleteEverything() throws {
    let mark = Self.marker
    for (kind, action) in [
      ("history", "history"), ("entries", "entry"), ("measurements", "measurement"),
    ] {
      for record in try laptop.records("/" + kind) {
        try laptop.send(["action": "\(action).remove".json, "id": record["id"]])
      }
    }
    try laptop.send(["action": "todo.update", "id": 3, "annotations": []])
    try laptop.shell(
      """
      ctl plan off --from \(Self.markedDay); ctl rest rm \(Self.markedDay)
      ctl todo rm 1,2; ctl send tag.remove name=tag\(mark)
      ctl send timer.remove timer=tea\(mark)
      ctl send weather.place latitude=1 longitude=1 name=Elsewhere
      rm -r .config/vigil/hooks
      """)
  }

  /// Each secret is in its own file, is sent to its own server, and is nowhere else.
  private func checkSecrets(code: String, topic: String) throws {
    let expected: [String: Set<String>] = [
      Self.marker: [], Self.place: ["weather"], Self.weatherKey: ["weather"],
      Self.shareToken: ["friends"], phoneToken: ["phone"], topic: ["phone", "phone's file"],
      Self.basicLogin: ["cloud", "sync"], WebDAVServer.password: [], code: ["key files"],
    ]
    try eventually { weather.requests.contains { $0.target.contains(Self.weatherKey) } }
    for (secret, places) in expected {
      #expect(try self.places(of: secret) == places, "\(secret)")
    }
  }

  private func places(of text: String) throws -> Set<String> {
    let taps = try ["cloud": cloud, "sync": sync, "phone": phone].filter { try $1.hasSeen(text) }
    let servers = ["friends": friends, "weather": weather].filter {
      "\($1.requests)".contains(text)
    }
    let files = try laptop.files(containing: text).map { path in
      path.hasSuffix(".key") ? "key files" : path.contains("/phone/") ? "phone's file" : path
    }
    let shown = try laptop.shell("ctl export; ctl get ''; ctl log; ctl config; ctl doctor || true")
    let others = ["log": logs, "ctl": shown.output].filter { $1.contains(text) }
    return Set(files).union(taps.keys).union(servers.keys).union(others.keys)
  }

  private static var digests: [String] {
    ["tag\(marker)", "\"tag\(marker)\"", "\"\(marker)\""].map(\.unkeyedDigest)
  }

  /// What both daemons have logged, in each of their launches.
  private var logs: String { laptop.daemonLogs + desktop.daemonLogs }

  private func opened(_ server: WebDAVServer, _ pattern: String, code: String) throws -> String {
    try desktop.syncContents(of: server.folder, named: pattern, code: code)
  }

  private func waitingTaps(of app: PhoneApp) throws -> [JSON] {
    let topic = try String(json: app.button("Start")["url"])
    let events = try laptop.run(["curl", "-sf", topic + "/json?poll=1&sched=1"]).jsonLines
    return events.filter { $0["event"] == "message" }
  }
}
