import Core
import Harness

/// A laptop as a release left it, from that release's fixtures, which are never edited.
///
/// It synced with a desktop: `vigil.db`, `keys/` and `state.json` are the laptop's, and `sync/` is
/// their folder. That has one journal entry from the desktop which the laptop has not fetched.
struct StoredLaptop {
  let fixtures: String
  let sandbox: Sandbox
  /// What `ctl get` printed then.
  let state: JSON

  /// Its daemon is not started yet.
  init(release: Int) throws {
    fixtures = Project.root + "/Tests/Fixtures/Release\(release)"
    state = try JSON(parsing: Project.text(fixtures + "/state.json"))
    sandbox = try Sandbox(config: "[sync]\nauto = no\n", starts: false)
    try sandbox.shell(
      """
      install -D -m 600 \(fixtures)/vigil.db \(sandbox.database)
      install -D -m 600 -t \(sandbox.data)/sync \(fixtures)/keys/*
      chmod 700 \(sandbox.data) \(sandbox.data)/sync
      cp -r \(fixtures)/sync Sync
      """)
    // The laptop's folder was at a place that a test must not write to.
    try sandbox.sql(
      """
      UPDATE records SET body = json_remove(json_set(body, '$.target', '\(sandbox.root)/Sync'), \
      '$.mountPoint') WHERE kind = 'local.links'
      """)
  }

  static func started(release: Int) throws -> StoredLaptop {
    let laptop = try StoredLaptop(release: release)
    try laptop.sandbox.start()
    return laptop
  }

  var joinCode: String {
    get throws { try Project.text(fixtures + "/join-code").trimmed }
  }

  /// What `machine` has changed or lost of these parts of the stored state. It may have more.
  func losses(in parts: [String], on machine: Sandbox) throws -> [JSON] {
    let differences = try parts.flatMap { part in
      try state[part].patch(to: machine.get("/" + part))
    }
    return differences.filter { difference in difference["op"] != "add" }
  }
}
