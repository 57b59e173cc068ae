import Core
import Host
import Posix

/// What a daemon that ends leaves for the next launch, in a file that the launch removes.
struct ShutdownNote {
  /// A run of a hook that was still waiting for its turn.
  struct HookRun {
    let path: String
    let event: Event.Name
    let input: String
    /// The revision of the change that it is for.
    let rev: Int
  }

  private let store: String
  private let boot: String
  private let time: Instant
  let hookRuns: [HookRun]

  init(store: String, hookRuns: [HookRun]) throws {
    self.store = store
    self.hookRuns = hookRuns
    boot = try Self.bootID()
    time = .now
  }

  /// Reads and removes the note, unless there is none. One about another store counts as none.
  static func take(at path: String, ofStore store: String) throws -> ShutdownNote? {
    guard Files.exists(path) else { return nil }
    let bytes = try Files.read(path, limit: Limit.importedFile)
    try Files.remove(path)
    let note = try ShutdownNote(json: JSON(parsing: bytes[...]))
    return note.store == store ? note : nil
  }

  func write(to path: String) throws {
    let runs = hookRuns.map { run -> JSON in
      [
        "path": run.path.json, "event": run.event.rawValue.json, "input": run.input.json,
        "rev": run.rev.json,
      ]
    }
    let json: JSON = [
      "store": store.json, "boot": boot.json, "at": time.json, "hooks": .array(runs),
    ]
    try Files.write(json.line, to: path)
  }

  /// If the machine has been off since, timers treat that time as they do a suspend.
  func resumption() throws -> ResumeFromSuspend? {
    guard try boot != Self.bootID() else { return nil }
    return ResumeFromSuspend(secondsAsleep: max(0, Instant.now - time))
  }

  private init(json: JSON) throws {
    store = try String(json: json["store"])
    boot = try String(json: json["boot"])
    time = try Instant(json: json["at"])
    hookRuns = try [JSON](json: json["hooks"]).map { run in
      try HookRun(
        path: String(json: run["path"]), event: Event.Name(rawValue: String(json: run["event"])),
        input: String(json: run["input"]), rev: Int(json: run["rev"]))
    }
  }

  private static func bootID() throws -> String {
    let bytes = try Files.read("/proc/sys/kernel/random/boot_id", limit: 4.kibibytes)
    return String(decoding: bytes, as: UTF8.self).trimmed
  }
}
