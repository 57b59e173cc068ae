/// How sync's actions are written on the wire.
enum SyncDefinitions {
  static var all: [Definition] { [setUp, join, runRound, keep, undoMerge, rekey, leave] }

  private static let target: Parameter<SyncTarget> = Parameter(
    "target", .text, help: "A folder's whole path, or the address of a WebDAV folder.")
  private static let code: Parameter<String> = Parameter(
    "code", .text, help: "The join code from the first machine. No hook or log is given it.")
  private static let conflict: Parameter<String> = Parameter(
    "id", .text, help: "The conflict's id.")
  private static let version: Parameter<SyncConflict.Choice> = Parameter(
    "version", .choice(SyncConflict.Choice.allCases.map(\.rawValue)),
    help: "The version to keep. Of two fasts that overlap: the earlier, the later or both.")
  private static let end: Parameter<Moment> = Parameter(
    "end", .time, help: "When an unfinished fast ended, with which its other version is kept.")
  private static let rev: Parameter<Int> = .count(
    "rev", help: "The merge's revision in the `sync.log` query; the latest unless given.")

  private static let setUp: Definition = Definition(
    "sync.setup",
    summary:
      "Makes a key, and begins to sync through a target. With the same target, the key stays.",
    parameters: [target.required]
  ) { arguments in
    SyncAction.setUp(try arguments.require(target))
  } sentence: { _, _ in
    "Setting up."
  }
  .suggesting(.outcome(in: "sync"))

  private static let join: Definition = Definition(
    "sync.join", summary: "Joins the machines that sync through a target, and merges both ways.",
    parameters: [target.required, code.required], role: .standalone
  ) { command, parameters in
    let arguments = try Arguments(command, for: parameters)
    let group = try arguments.require(target)
    return .withKey(
      KeyedAction(command, code: try arguments.require(code), for: .joinCode) { name in
        SyncAction.join(group, key: name)
      })
  } sentence: { _, _ in
    "Joining."
  }
  .suggesting(.outcome(in: "sync"))

  private static let runRound: Definition = Definition(
    "sync.now", summary: "Runs a whole round, both ways."
  ) { _ in
    SyncAction.runRound
  } sentence: { _, _ in
    "Syncing."
  }
  .suggesting(.outcome(in: "sync"))
  .ifUnchanged { _, _ in "Nothing changed: a round is already waiting." }

  private static let keep: Definition = Definition(
    "sync.keep",
    summary: "Settles a conflict on every machine. A choice that changes a record can be undone.",
    parameters: [conflict.required, version.required, end]
  ) { arguments in
    try SyncAction.settle(
      conflict: arguments.require(conflict).lowercased(), keeping: arguments.require(version),
      end: arguments[end])
  } sentence: { reply, _ in
    let result = reply["result"]
    let choice = try SyncConflict.Choice(json: result["version"])
    let type = Catalog.vigil.numberedTypes.first { $0.kind == result["kind"].string }
    var kept = type.map { "\($0.noun) #\(result["record"]["number"])" } ?? "the running fast"
    if type == Fast.self { kept += " (\(try Fast(json: result["record"]).label))" }
    return switch choice {
    case .current, .both: "Kept what the store shows now. Undo does not take this back."
    case .other: "Kept the other version, as \(kept)."
    case .earlier, .later: "Kept \(kept), and removed the other."
    }
  }

  private static let undoMerge: Definition = Definition(
    "sync.undo", summary: "Takes back a merge, as a new change that reaches every machine.",
    parameters: [rev], role: .standalone
  ) { command, parameters in
    let named = try Arguments(command, for: parameters)[rev]
    let gone = Refusal(
      .notFound, "That merge is no longer in the log. \"vigild --backups\" lists the backups.")
    return .revertRevision(
      RevisionRequest(
        revision: { try $0.mergeRev(named) }, refusal: gone, action: { SyncAction.undoMerge($0) }))
  } sentence: { reply, _ in
    let result = reply["result"]
    let done = try MergeNote(json: result.with("at", MergeNote.blank.at.json))
    let fast = done.changedFast ? " The fast is as it was before." : ""
    let sentence = """
      Took back the \(done.isJoin ? "join's " : "")merge at revision \(done.rev). That \(done.counts).\(fast) \
      It reaches every machine.
      """
    return try ([sentence] + [String](json: result["remarks"])).joined(separator: " ").sanitized
  }
  .suggesting(.undo())
  .ifUnchanged { reply, _ in
    let sentence = "Nothing changed: all that this merge did has been taken back or changed since."
    return try ([sentence] + [String](json: reply["result"]["remarks"])).joined(separator: " ")
  }

  private static let rekey: Definition = Definition(
    "sync.rekey", summary: "Moves to a new key. The other machines stop until they join again."
  ) { _ in
    SyncAction.rekey
  } sentence: { _, _ in
    "Moving to a new key."
  }
  .suggesting(.outcome(in: "sync"))

  private static let leave: Definition = Definition(
    "sync.leave", summary: "Stops syncing, and removes the key. The records stay."
  ) { _ in
    SyncAction.leave
  } sentence: { _, _ in
    "This machine no longer syncs. Its records stay."
  }
  .ifUnchanged { _, _ in "Nothing changed: sync is not set up." }
}
