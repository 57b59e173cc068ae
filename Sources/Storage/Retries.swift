import Core

/// The reply to a request with a `once` key, as a retry gets it again.
package struct KeptReply {
  package let cause: Cause
  /// Its JSON text, without the request's `ref`.
  package let text: [UInt8]

  package init(cause: Cause, text: [UInt8]) {
    self.cause = cause
    self.text = text
  }
}

/// The table of the latest kept replies, by their `once` keys.
final class Retries {
  private let sqlite: SQLite
  private var retention: Retention = Retention(
    rowLimit: Limit.retryKeys, byteLimit: Limit.retryBytes)

  init(_ sqlite: SQLite) {
    self.sqlite = sqlite
  }

  func reply(for key: String) throws -> KeptReply? {
    let replies = try sqlite.rows("SELECT cause, reply FROM retries WHERE key = ?", key) { row in
      // The text goes to a client as it is, so it has to be one reply on one line.
      guard let reply = try? row.json("reply"), reply["ok"] == true else {
        throw Refusal(
          .storage,
          "The once key \(key.quoted) was already used, but its reply can no longer be read.")
      }
      return KeptReply(cause: Cause(rawValue: try row.text("cause")), text: reply.bytes)
    }
    return replies.first
  }

  func keep(_ reply: KeptReply, for key: String) throws {
    let size = reply.text.count + key.utf8.count
    try sqlite.run(
      "INSERT INTO retries (size, key, cause, reply) VALUES (?, ?, ?, ?)",
      size, key, reply.cause.rawValue, reply.text)
    if retention.isSweepDue(afterAdding: size) { try sweep() }
  }

  func removeAll() throws {
    try sqlite.script("DELETE FROM retries")
  }

  private func sweep() throws {
    let rows = try sqlite.rows(
      "SELECT number, size FROM retries ORDER BY number DESC", read: Retention.SizedRow.init)
    guard let newest = retention.newestToDrop(of: rows) else { return }
    try sqlite.run("DELETE FROM retries WHERE number <= ?", newest)
  }
}
