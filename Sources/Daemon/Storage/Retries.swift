/// The replies to requests with a `once` key. Each commits with its change.
final class Retries {
  static let keyLimit: Int = 10_000
  static let byteLimit: Int = 16 << 20

  private let sqlite: SQLite
  private var trimming: Trimming = Trimming()

  init(_ sqlite: SQLite) { self.sqlite = sqlite }

  func reply(for key: String) throws -> (cause: String, bytes: [UInt8])? {
    try sqlite.rows("SELECT cause, reply FROM retries WHERE key = ?", .text(key)) {
      ($0.text(0), Array($0.bytes(1)))
    }
    .first
  }

  func keep(_ reply: [UInt8], cause: String, for key: String) throws {
    let size = reply.count + key.utf8.count
    try sqlite.run(
      "INSERT INTO retries VALUES (NULL, ?, ?, ?, ?)", .int(size), .text(key), .text(cause),
      .bytes(reply))
    guard trimming.isDue(after: size) else { return }
    let sizes = try sqlite.rows("SELECT number, size FROM retries ORDER BY number DESC") {
      (number: $0.int(0), size: $0.int(1))
    }
    guard let last = Trimming.newestToDrop(sizes, count: Self.keyLimit, bytes: Self.byteLimit)
    else { return }
    try sqlite.run("DELETE FROM retries WHERE number <= ?", .int(last))
  }
}
