extension Domain {
  /// Actions and queries about the store as a whole.
  static let housekeeping: Domain = Domain(
    types: [Counter.self, Mark.self, Wiped.self],
    actions: [
      reverting(
        "undo", "Takes back the latest action, with what hooks answered to it.", "Took back"),
      reverting("redo", "Brings back what undo took.", "Brought back"),
      Definition("wipe", "Returns everything to its defaults. It can be undone.", [confirm]) {
        state, arguments in
        try arguments.confirm("wipe removes every timer and record")
        state.wipe()
        return .null
      } sentence: { _, _ in
        "Everything is back to its defaults. \"ctl undo\" brings it back."
      },
      Definition(
        "purge",
        "Erases the past for good: the log, undo steps, retry replies, deleted text and backups.",
        [confirm],
        role: .standalone
      ) { state, arguments in
        try arguments.confirm("purge erases the log, undo steps and backups for good")
        state.raise("purge")
        return .null
      } sentence: { _, _ in
        "The past is erased. What the store holds now is unchanged."
      },
    ],
    queries: [
      Query("version", "The daemon's release, wire version and storage format."),
      Query("schema", "JSON Schema for every action and query, and for the state.") { _, _ in
        Catalog.schema
      },
      Query(
        "log", "The latest changes, oldest first.",
        [
          Parameter.count("limit", "How many; 20 unless given."),
          Parameter.count("since", "Only those after this revision."),
        ]),
      Query(
        "health", "What the daemon knows of its database, configuration, notifications and hooks."),
    ])

  private static let confirm: Parameter<Bool> = Parameter("confirm", .flag, "Must be true.")

  /// The daemon answers these with a step from its log, so the reducer sees one only if there is none.
  private static func reverting(_ name: String, _ summary: String, _ verb: String) -> Definition {
    Definition(name, summary, role: .standalone) { _, _ in
      throw Refusal(.notFound, "There is nothing to \(name).")
    } sentence: { reply, _ in
      "\(verb): \((reply["result"]["summary"].string ?? "").sanitized)."
    }
  }
}

extension Arguments {
  fileprivate func confirm(_ warning: String) throws {
    guard try self[Parameter<Bool>("confirm")] == true else {
      throw Refusal.invalid("\(warning). To go on, add confirm=true.")
    }
  }
}

extension State {
  fileprivate mutating func wipe() {
    for old in records(Wiped.self) { remove(old) }
    for case let type as any Numbered.Type in Catalog.visibleTypes { type.noteNumbers(in: &self) }
    var fresh = State()
    fresh.preferences = preferences
    for domain in Catalog.domains { domain.configure?(&fresh) }
    for type in Catalog.visibleTypes {
      for row in table(type).rows.rows() {
        write(type, row.key, fresh.table(type).rows.row(row.key))
      }
    }
    raise("wipe")
  }
}
