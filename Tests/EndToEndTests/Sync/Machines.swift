import Core
import Harness
import Posix

/// Two daemons that are offline between their `ctl sync now`, and need not have joined yet.
struct Machines {
  let a: Sandbox
  let b: Sandbox
  let target: String
  let code: String

  /// `prepare` runs before A sets up. B has not joined.
  init(b: Sandbox? = nil, prepare: (Sandbox, Sandbox) throws -> Void = { _, _ in }) throws {
    a = try Sandbox(config: Self.offline)
    self.b = try b ?? Sandbox(config: Self.offline)
    try prepare(a, self.b)
    target = a.root + "/Sync"
    code = try a.setUpSync(at: target)
  }

  static let offline = "[sync]\nauto = no\n"

  static func joined(prepare: (Sandbox, Sandbox) throws -> Void = { _, _ in }) throws -> Machines {
    let machines = try Machines(prepare: prepare)
    try machines.join()
    return machines
  }

  var both: [Sandbox] { [a, b] }

  /// Has B join, and returns what it printed.
  @discardableResult
  func join() throws -> String {
    try a.ctl("sync", "now")
    let output = try b.joinSync(at: target, code: code).output
    try exchange()
    return output
  }

  /// Has each hear from the other.
  func exchange() throws {
    for machine in [a, b, a, b] {
      try machine.ctl("sync", "now")
    }
  }

  /// The same on both machines, or else this throws.
  func agreed<Value: Equatable>(_ read: (Sandbox) throws -> Value) throws -> Value {
    let values = try both.map(read)
    guard values[0] == values[1] else { throw HarnessError("The machines differ: \(values)") }
    return values[0]
  }

  /// One member of each record in a table, such as each fast's `note`.
  func values(_ member: String, of table: String) throws -> [JSON] {
    try agreed { try $0.records(table).map { $0[member] } }
  }

  /// The length of each finished fast in whole hours, shortest first.
  var hoursFasted: [Int] { get throws { try agreed { try $0.hoursFasted } } }

  var conflictReasons: [JSON] {
    get throws { try agreed { try $0.conflicts.map { $0["reason"] } } }
  }
}

extension Sandbox {
  var conflicts: [JSON] { get throws { try connect().query("sync.conflicts").array ?? [] } }

  var hoursFasted: [Int] {
    get throws {
      let lengths = try records("/history").map { try Fast(json: $0).length }
      return lengths.map { ($0 + Length.hour / 2) / Length.hour }.sorted()
    }
  }

  /// Imports a spreadsheet of that many fasts, which is the same file each time.
  func importFasts(_ count: Int = 5) throws {
    let rows = (1...count).map { "2025-03-\($0.padded(2)) 06:00,2025-03-\($0.padded(2)) 22:00" }
    try write((["start,end"] + rows).joined(separator: "\n"), to: "fasts.csv")
    try ctl("import", "fasts.csv")
  }

  func importExport(of other: Sandbox) throws {
    try write(other.ctl("export").output, to: "export.json")
    try ctl("import", "export.json")
  }

  /// Runs the command that ends a line of `ctl sync conflicts`, with `time` in place of TIME.
  func followAdvice(_ opening: String, time: String = "") throws {
    let lines = try ctl("sync", "conflicts").lines
    guard let command = lines.first(where: { $0.contains(opening) })?.halves(at: ":")?.after else {
      throw HarnessError("No line has \(opening): \(lines)")
    }
    try shell(command.replacing("TIME", with: time))
  }

  /// Copies are told apart by the second in which they were changed.
  func waitForNextSecond() throws {
    let now = SystemClock.wall.now.seconds
    try eventually { SystemClock.wall.now.seconds > now }
  }
}
