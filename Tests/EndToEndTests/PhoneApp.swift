import Core
import Harness
import Testing

/// Does what the ntfy app does: it reads its topic, and makes each button's request as given.
struct PhoneApp {
  let sandbox: Sandbox
  /// The topic's address.
  let subscription: String
  /// The app's own login, which it adds to no button's request.
  var token: String?

  /// Pairs the sandbox's daemon, and subscribes.
  init(pairing sandbox: Sandbox, through url: String, token: String? = nil) throws {
    self.sandbox = sandbox
    self.token = token
    let link = try sandbox.ctl("phone", "setup", url, "--json").json
    subscription = try #require(link["subscribe"].string)
  }

  /// Every message and deletion that the server has passed on.
  var received: [JSON] { get throws { try poll("") } }

  /// What a phone gets when it catches up, if `message` is the newest that it has seen.
  func received(since message: JSON) throws -> [JSON] {
    try poll("&since=" + String(json: message["id"]))
  }

  /// The messages that the server still holds back.
  var waiting: [JSON] {
    get throws {
      let all = try poll("&sched=1")
      let delivered = try received.map { $0["id"] }
      return all.filter { !delivered.contains($0["id"]) }
    }
  }

  /// The notifications on the screen, by their sequence ids.
  var shown: [String: JSON] {
    get throws {
      var shown: [String: JSON] = [:]
      for event in try received {
        guard let id = event["sequence_id"].string else { continue }
        shown[id] = event["event"] == "message" ? event : nil
      }
      return shown
    }
  }

  var card: JSON { get throws { try #require(shown["card"]) } }

  /// When each waiting message is due.
  var dueTimes: [Instant] {
    get throws { try waiting.map { Instant(seconds: try Int(json: $0["time"])) } }
  }

  func button(_ label: String, on message: JSON? = nil) throws -> JSON {
    let buttons = try (message ?? card)["actions"].array ?? []
    return try #require(buttons.first { $0["label"] == label.json })
  }

  /// Presses a button of the card or of another message, and returns when that was.
  ///
  /// A tap `secondsAgo` has that much less of its delay left, which is all that a server knows.
  @discardableResult
  func tap(_ label: String, on message: JSON? = nil, secondsAgo: Int = 0) throws -> Instant {
    let button = try button(label, on: message)
    var headers = try #require(button["headers"].object)
    if secondsAgo > 0 { headers["Delay"] = "\(Tap.delay - secondsAgo)s".json }

    var curl = ["curl", "-sf", "-X", try String(json: button["method"])]
    for (name, value) in headers {
      curl += ["-H", "\(name): \(try String(json: value))"]
    }
    curl += ["--data-binary", try String(json: button["body"]), try String(json: button["url"])]
    return Instant(seconds: try Int(json: sandbox.run(curl).json["time"]) - Tap.delay)
  }

  private func poll(_ options: String) throws -> [JSON] {
    let login = token.map { ["--oauth2-bearer", $0] } ?? []
    return try sandbox.run(["curl", "-sf", subscription + "/json?poll=1" + options] + login)
      .jsonLines
  }
}
