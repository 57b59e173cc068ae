import Core
import Formats

/// Works out the least that has to be posted to bring a phone's view up to date.
///
/// The head names each table as it was last posted, and carries the rows that have changed since.
/// So a change costs one message, until the head is full and the table with the most is posted anew.
struct ViewPost: Sendable {
  struct Table: Sendable {
    let name: String
    /// The name of its letter, which the relay sees.
    let letter: String
    let rows: JSON
    /// `nil` if it is to be posted anew.
    var posted: (digest: String, changes: JSON)?

    var contents: JSON { ["digest": rows.digest.json, "rows": rows] }
  }

  private let head: JSON
  private(set) var tables: [Table]

  init(of view: AppView, postedBefore earlier: JSON, key: RelayKey) throws {
    head = view.head.json
    tables = (view.tables.json.object ?? JSONObject()).enumerated().map { position, table in
      let old = earlier[table.key]
      let posted = old.isNull ? nil : (old.digest, Self.changes(from: old, to: table.value))
      return Table(name: table.key, letter: "table\(position)", rows: table.value, posted: posted)
    }
    while let fullest, try !fitsOneMessage(key: key) {
      tables[fullest].posted = nil
    }
  }

  var tablesToPost: [Table] { tables.filter { table in table.posted == nil } }

  mutating func postAnew(unless isOnRelay: (_ letter: String, _ digest: String) -> Bool) {
    for (position, table) in tables.enumerated() {
      guard let digest = table.posted?.digest, !isOnRelay(table.letter, digest) else { continue }
      tables[position].posted = nil
    }
  }

  /// The head without its time and sequence number. The page keeps a table that it leaves out.
  func head(withNewTables: Bool) -> JSON {
    let named = tables.filter { table in withNewTables || table.posted != nil }.map { table in
      let (digest, changes) = table.posted ?? (table.rows.digest, [:])
      return (
        table.name,
        ["letter": table.letter.json, "digest": digest.json, "changes": changes] as JSON
      )
    }
    return head.with("tables", .object(JSONObject(named)))
  }

  private func fitsOneMessage(key: RelayKey) throws -> Bool {
    let changedBytes = tables.map(\.changedBytes).reduce(0, +)
    guard changedBytes <= Limit.viewTextBytes else { return false }
    return try key.seal(head(withNewTables: true), as: Letter.head).pieces.count == 1
  }

  /// The position of the table that has changed most, if any has.
  private var fullest: Int? {
    let changed = tables.indices.filter { position in tables[position].changedBytes > 0 }
    return changed.max { first, second in tables[first].changedBytes < tables[second].changedBytes }
  }

  /// The rows that are new or different, and `null` for each that is gone.
  private static func changes(from old: JSON, to new: JSON) -> JSON {
    let oldRows = old.object ?? JSONObject()
    var unmatched = Dictionary(
      uniqueKeysWithValues: oldRows.map { key, row in (ExactText(key), row) })
    var changes: [(String, JSON)] = []
    for (key, row) in new.object ?? JSONObject() {
      let oldRow = unmatched.removeValue(forKey: ExactText(key))
      if oldRow?.bytes != row.bytes { changes.append((key, row)) }
    }
    changes += oldRows.keys.filter { key in unmatched[ExactText(key)] != nil }.map { key in
      (key, .null)
    }
    return .object(JSONObject(changes))
  }
}

extension ViewPost.Table {
  fileprivate var changedBytes: Int {
    guard let changes = posted?.changes, changes != [:] else { return 0 }
    return changes.bytes.count
  }
}

extension JSON {
  /// Names one version of a table or a head. The letter that has it is authenticated, so it need not be strong.
  var digest: String { Identifier.derived(from: description) }
}
