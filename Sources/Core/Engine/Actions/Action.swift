/// A request to change the store, by name and arguments, as it goes over the wire.
public struct Command: Sendable, Hashable {
  /// The action's name, such as `start`.
  public let name: String
  /// Its arguments.
  public let arguments: JSONObject

  /// Makes a command. An argument whose value is `nil` is left out.
  public init(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) {
    self.init(
      name, members: JSONObject(arguments.compactMap { key, value in value.map { (key, $0) } }))
  }

  package init(_ name: String, members: JSONObject) {
    self.name = name
    arguments = members
  }

  /// Hashes the name.
  public func hash(into hasher: inout Hasher) { hasher.combine(name) }

  package var json: JSON {
    .object(JSONObject([("action", name.json)] + arguments.map { ($0.key, $0.value) }))
  }
}

/// What the reducer takes: what was asked, by whom, and everything impure that it needs to know.
package struct Action: Sendable, Equatable {
  package enum Body: Sendable {
    case command(Command)
    case batch([Command])
    /// Takes back the edits of a step. `name` is `undo` or `redo`.
    case revert(name: String, Step)
    case configure(Preferences)
  }

  package enum Origin: Sendable, Equatable {
    case client
    /// A notification's button, which the daemon itself defined.
    case button
    /// A hook's answer to the change at `rev`.
    case hook(rev: Int, round: Int)
    case daemon
  }

  package let body: Body
  package let origin: Origin
  package let stamp: Stamp
  /// Records that were decoded ahead of the action, for an import.
  package var rows: [any Row] = []
  /// The key under which the reply is kept for retries.
  package var once: String?

  package init(_ body: Body, from origin: Origin, _ stamp: Stamp) {
    self.body = body
    self.origin = origin
    self.stamp = stamp
  }

  /// Compares what was asked, by whom and when.
  package static func == (left: Action, right: Action) -> Bool {
    left.json == right.json && left.origin == right.origin && left.stamp.now == right.stamp.now
  }

  /// One of the daemon's own actions.
  package init(own command: Command, _ stamp: Stamp) {
    self.init(.command(command), from: .daemon, stamp)
  }

  package var json: JSON {
    switch body {
    case .command(let command): command.json
    case .batch(let commands): ["batch": .array(commands.map(\.json))]
    case .revert(let name, _): Command(name).json
    case .configure: Command("configure").json
    }
  }
}

/// The time, the zone and a supply of ids, which arrive with an action so that reducers stay pure.
package struct Stamp: Sendable {
  package let now: Instant
  package let zone: Zone
  private let nanoseconds: Int
  private var entropy: UInt64

  package init(now: Instant, nanoseconds: Int = 0, zone: Zone = .utc, entropy: UInt64 = 0) {
    self.now = now
    self.nanoseconds = nanoseconds
    self.zone = zone
    self.entropy = entropy
  }

  /// A version 7 UUID. These sort by time, so new records land at the end of the database's tree.
  package mutating func nextID() -> String {
    let milliseconds = UInt64(truncatingIfNeeded: now.seconds * 1000 + nanoseconds / 1_000_000)
    return Identifier.text(
      milliseconds << 16 | UInt64(nanoseconds % 1_000_000 / 245), random(), version: 7)
  }

  /// `seconds`, lengthened by up to a quarter so that many machines do not retry together.
  package mutating func jittered(_ seconds: Int) -> Int {
    seconds + Int(random() % UInt64(seconds / 4 + 1))
  }

  private mutating func random() -> UInt64 {
    entropy &+= 1
    return Identifier.mixed(entropy)
  }
}
