import Core
import Harness
import Posix

/// Runs the phone's own TypeScript in Node, for any number of pages. See `App/test/simulatedPage.ts`.
final class PageProcess {
  private let sandbox: Sandbox
  private var orders: Descriptor?
  private let replies: Descriptor
  private let id: Process.ID
  private var lines = LineBuffer()

  init() throws {
    sandbox = try Sandbox(starts: false)
    let script = sandbox.root + "/page.mjs"
    try sandbox.shell(
      """
      cd \(Project.root.shellWord)/App
      PATH=node_modules/.bin:$PATH esbuild test/simulatedPage.ts --bundle --platform=node \
        --format=esm --outfile=\(script.shellWord)
      """)
    let (input, output) = try (Descriptor.pipe(), Descriptor.pipe())
    id = try Process.spawn(
      ["env", "TZ=UTC", "node", script], streams: [input.reader, output.writer, .error])
    orders = input.writer
    replies = output.reader
  }

  deinit {
    // It ends when its input does.
    orders = nil
    _ = try? Process.wait(for: id)
  }

  /// Answers the page's requests until it has carried the order out. Without a relay it is offline.
  func order(_ order: JSON, relay: MemoryRelay?) throws -> JSON {
    try orders?.write(order.line)
    while true {
      let message = try nextLine()
      let request = message["fetch"]
      guard let method = request["method"].string, let url = request["url"].string else {
        return message
      }
      let body = try request["body"].string.map { text in try JSON(parsing: Array(text.utf8)[...]) }
      let reply = relay?.answer(method, url, body: body ?? .null)
      try orders?.write(
        (["status": reply?.status.json ?? .null, "body": reply?.body.json ?? .null] as JSON).line)
    }
  }

  private func nextLine() throws -> JSON {
    while !lines.hasEnded {
      if let line = lines.next() { return try JSON(parsing: line) }
      try lines.fill(from: replies)
    }
    throw HarnessError("The page's process has ended.")
  }
}

/// One installation of the app.
final class SimulatedPage {
  let name: String
  var isOnline = true
  /// The seconds by which its clock is wrong.
  var clockError = 0
  /// The topic that its ntfy app listens to.
  var alertTopic = ""
  /// What its screens show, and its `deeds`.
  private(set) var shown = JSON.null

  private let process: PageProcess
  private let relay: MemoryRelay

  init(_ name: String, in process: PageProcess, relay: MemoryRelay) {
    self.name = name
    self.process = process
    self.relay = relay
  }

  var now: Instant { relay.contents.now + clockError }
  var hasView: Bool { !shown["todos"].isNull }

  func deeds(_ stage: String) -> [JSON] {
    (shown["deeds"].array ?? []).filter { deed in deed["stage"].string == stage }
  }

  /// Returns whether the page took the order.
  @discardableResult
  func order(_ verb: String, _ details: JSON = [:]) throws -> Bool {
    let order = details.merging(["do": verb.json, "page": name.json, "now": now.seconds.json])
    let reply = try process.order(order, relay: isOnline ? relay : nil)
    shown = reply["shown"]
    if SimulatedMachine.isTraced { print(name, now, order, reply["refusal"]) }
    return reply["refusal"].isNull
  }
}
