import Client
import Core
import Posix

struct SyncCommand: Subcommand {
  static let name: String = "sync"
  static let operands: Operands = .many(
    "[setup TARGET|join TARGET|now|conflicts|keep ID VERSION|log|undo [REV]|code|rekey|leave]")
  static let options: [Option] = [
    .template(
      with:
        "\(SyncConflict.placeholderNames) for conflicts, and \(MergeNote.placeholderNames) for log"),
    .json,
  ]
  static let summary: String = "Keeps the store alike on several machines, through encrypted files."
  static let details: String = """
    By itself it shows how that stands. TARGET is a folder or a WebDAV address.
    setup begins on the first machine, and prints a join code. code prints that again. join reads \
    it on each other machine, from the terminal or standard input, and merges both ways.
    now runs a round and waits for it. conflicts lists what a merge set aside, and keep settles one \
    with its current or its other version. Of two fasts that overlap it keeps the earlier, the \
    later or both, and an unfinished fast is kept with "until TIME".
    log lists what the latest merges did here, and undo takes one back on every machine.
    rekey moves to a new key, which shuts out a lost machine. leave stops, and keeps the records.
    """
  static let examples: [String] = [
    "ctl sync setup ~/Sync/vigil", "ctl sync join https://dav.example/files/me/vigil",
    "ctl sync conflicts", "ctl sync keep 3fa2c1 other", "ctl sync undo",
  ]

  static var completions: [String] { SyncIntent.verbs }

  private let intent: SyncIntent
  private let printsJSON: Bool
  private var conflictTemplate: ListTemplate<SyncConflict>?
  private var mergeTemplate: ListTemplate<MergeNote>?

  init(_ arguments: Arguments) throws {
    printsJSON = arguments.has(.json)
    intent = try SyncIntent(arguments.operands)
    switch intent {
    case .listConflicts: conflictTemplate = try ListTemplate(arguments)
    case .listMerges: mergeTemplate = try ListTemplate(arguments)
    default: try arguments.refuse([.template], because: "it is for conflicts and log")
    }
  }

  func run() throws {
    switch intent {
    case .show:
      try show(Connection().query("sync"), opening: "Syncing")
    case .setUp(let target):
      try setUp(target)
    case .join(let target):
      try join(target, code: Self.readCode())
    case .runRound:
      try show(complete(.syncNow, on: Connection()), opening: "Synced")
    case .listConflicts:
      try listConflicts()
    case .keep(let id, let version):
      let command = Command("sync.keep", ["id": id.json, "version": version.json])
      try Connection().sendAndReport(command.json, asJSON: printsJSON)
    case .finish(let id, let end):
      let fields = TypedFields(["id": id, "version": "other", "end": end])
      try TypedWords(grammar: .action, words: ["sync.keep"], fields: fields).sendAndReport(
        asJSON: printsJSON)
    case .listMerges:
      try listMerges()
    case .undoMerge(let rev):
      try Connection().sendAndReport([Call.undoMerge(rev).command], asJSON: printsJSON)
    case .showCode:
      let answer = try Connection().ask(TypedQuery<JoinCode>("sync.code"))
      try printsJSON ? Terminal.print(answer.json) : Terminal.print(answer.code)
    case .rekey:
      try rekey()
    case .leave:
      try leave()
    }
  }

  private func show(_ json: JSON, opening: String) throws {
    guard !printsJSON else { return try Terminal.print(json) }
    try SyncView(json: json).print(opening: opening, Connection().wording())
  }

  private func setUp(_ target: String) throws {
    let connection = try Connection()
    let before = try SyncReport(json: connection.query("sync"))
    try makeKey(with: .setUpSync(at: target), as: .setup(after: before), on: connection)
  }

  private func makeKey(
    with call: Call<JSON>, as occasion: JoinCodeView.Occasion, on connection: Connection
  ) throws {
    let report = try complete(call, on: connection)
    let answer = try connection.ask(TypedQuery<JoinCode>("sync.code"))
    guard !printsJSON else { return try Terminal.print(report.merging(answer.json)) }
    let view = try JoinCodeView(
      code: answer.code, report: SyncReport(json: report), occasion: occasion)
    try view.print()
    try remarkOnCloudCopies(from: connection)
  }

  private func join(_ target: String, code: String) throws {
    let report = try complete(.joinSync(at: target, code: code), on: Connection())
    try show(report, opening: "Joined, and merged both ways")
    guard !printsJSON, let join = try SyncReport(json: report).details.lastJoin else { return }
    let fast = join.changedFast ? " It also changed the running fast." : ""
    try Terminal.say(
      "\nHere, joining \(join.counts).\(fast) \"vigild --backups\" lists a backup from before.")
  }

  private func rekey() throws {
    let connection = try Connection()
    // The others are told to stop under the old key, so without that they go on.
    let hasOldKey = (try? connection.query("sync.code")) != nil
    try makeKey(with: .moveSyncToNewKey, as: .rekey(hasToldOthers: hasOldKey), on: connection)
  }

  private func leave() throws {
    let connection = try Connection()
    let before = try SyncView(json: connection.query("sync"))
    try connection.perform(.leaveSync)
    let after = try reportOnceIdle(on: connection)
    guard !printsJSON else { return try Terminal.print(after) }
    try Terminal.say(before.afterLeaving)
    if before.report.details.target != nil { try remarkOnCloudCopies(from: connection) }
  }

  /// Sync's key is also the cloud copies' key.
  private func remarkOnCloudCopies(from connection: Connection) throws {
    guard try Cloud(json: connection.value(for: Requests.get("/cloud"))).stored != nil else {
      return
    }
    try Terminal.say(
      """

      The cloud copies still need the code that they were stored with, so a copy of that key stays \
      here. The next upload moves them to the code that "ctl cloud code" now shows: keep that one.
      """)
  }

  private func listConflicts() throws {
    let connection = try Connection()
    let json = try connection.query("sync.conflicts")
    guard !printsJSON else { return try Terminal.print(json) }

    let conflicts = try [SyncConflict](json: json)
    if let conflictTemplate { return try conflictTemplate.print(conflicts, from: connection) }
    try Terminal.print(ConflictList(conflicts: conflicts, wording: connection.wording()).lines)
  }

  private func listMerges() throws {
    let connection = try Connection()
    let json = try connection.query("sync.log")
    guard !printsJSON else { return try Terminal.print(json) }

    let merges = try [MergeNote](json: json)
    if let mergeTemplate { return try mergeTemplate.print(merges, from: connection) }
    try Terminal.print(MergeList(merges: merges, wording: connection.wording()).lines)
  }

  /// Returns the report from when the work has ended, or throws if it has failed.
  private func complete(_ call: Call<JSON>, on connection: Connection) throws -> JSON {
    try connection.perform(call)
    let json = try reportOnceIdle(on: connection)
    guard let reason = try SyncView(json: json).reasonForNoSuccess(of: intent) else { return json }
    // A script gets its JSON whether or not it failed.
    if printsJSON { try Terminal.print(json) }
    throw SystemError(message: reason)
  }

  private func reportOnceIdle(on connection: Connection) throws -> JSON {
    defer { Terminal.clearProgress() }
    var shown: String?
    return try connection.answerOnceIdle(to: "sync") { json in
      let progress = try SyncView(json: json).progress
      if progress != shown { Terminal.showProgress(progress) }
      shown = progress
    }
  }

  private static func readCode() throws -> String {
    guard let code = try SecretInput.read(prompt: "The join code from \"ctl sync code\"") else {
      throw Refusal.invalid("No join code was given. Type it, or pass it on standard input.")
    }
    return code
  }
}
