import Core

/// One exchange with a target: read what is new, write what is missing, and fold small files.
///
/// It can be cut off anywhere. Files are never changed, one is removed only after another that
/// has its contents was written, and the store hears of a round only at its end.
struct SyncRound {
  /// A file that this round has read or written.
  private struct KnownFile {
    let replaces: [String]
    let text: [UInt8]
  }

  /// The user is told of an altered file for this long after it has been replaced.
  private static let faultMemory: Int = 7 * Day.length
  /// How many damaged files a machine asks the others for at a time.
  private static let requestLimit: Int = 10

  private let job: SyncJob
  private let folder: SealedFolder
  private let dependencies: Dependencies
  private let identity: Machine
  private let now: Instant

  private var result: RoundResult
  private var drafts: [String] = []
  /// What this round has read or written, by the files' names.
  private var contents: [String: KnownFile] = [:]
  /// Files whose contents this machine has merged, and which are no longer sound everywhere.
  private var spoiled: Set<String> = []
  private var hasWritten: Bool = false

  init(_ job: SyncJob, in folder: SealedFolder, as identity: Machine) {
    self.job = job
    self.folder = folder
    self.identity = identity
    dependencies = folder.dependencies
    now = dependencies.stamp().now
    result = RoundResult(of: job)
    result.machine = identity.id
  }

  /// It throws only if it is cancelled. Any other failure is in the result.
  mutating func run() async throws -> RoundResult {
    do {
      try await readNews()
      try checkThatKeyFits()
      if job.link.purges > job.link.purgesInTarget {
        try await replaceEverything()
      } else if result.needsRepair || job.link.stage == .trial {
        try await uploadWhatIsMissing()
      } else {
        try await uploadChanges()
      }
      try await compact()
    } catch {
      result.problem = try SyncProblem(error)
    }
    return result
  }

  /// The files that count as holding their contents.
  private var soundFiles: [TargetFile] {
    result.files.filter { $0.fault == nil && !spoiled.contains($0.name) }
  }

  // MARK: Reading

  private mutating func readNews() async throws {
    let listing = try await folder.storage.list()
    drafts = listing.drafts
    result.mountPoint = listing.mountPoint

    let known = Dictionary(job.link.files.map { ($0.name, $0) }) { first, _ in first }
    var unread: [TargetFile] = []
    result.files = rememberedFaults(missingFrom: listing)
    for listed in listing.files {
      if let file = known[listed.name], !needsAnotherLook(file, listedAs: listed) {
        result.files.append(file)
      } else {
        unread.append(listed)
      }
    }
    for (number, file) in zip(1..., unread) {
      await report("Reading file \(number) of \(unread.count), \(file.sizeText)")
      try await read(file)
    }

    let complaints = Set(result.machines.flatMap(\.cannotRead))
    spoiled.formUnion(soundFiles.map(\.name).filter(complaints.contains))
    let accountedFor = Set(soundFiles.map(\.name) + contents.values.flatMap(\.replaces))
    let hasLostFile = job.link.files.contains { $0.fault == nil && !accountedFor.contains($0.name) }
    if hasLostFile || !spoiled.isEmpty { result.needsRepair = true }
  }

  private func needsAnotherLook(_ file: TargetFile, listedAs listed: TargetFile) -> Bool {
    guard file.isUnchanged(in: listed), file.goneSince == nil else { return true }
    switch file.fault {
    // The damage may have been done on the way here, and Vigil may have been upgraded.
    case .altered: return job.isAsked
    case .newerFormat: return true
    case .otherKey, .tooLarge, nil: return false
    }
  }

  private func rememberedFaults(missingFrom listing: Listing) -> [TargetFile] {
    let listed = Set(listing.files.map(\.name))
    let gone = job.link.files.filter { $0.fault == .altered && !listed.contains($0.name) }
    return gone.suffix(Self.requestLimit).compactMap { old in
      let goneSince = old.goneSince ?? now
      var file = old
      file.goneSince = goneSince
      return abs(now - goneSince) < Self.faultMemory ? file : nil
    }
  }

  /// Merges a file into what is incoming. One that cannot be read holds up no other.
  private mutating func read(_ listed: TargetFile) async throws {
    let reading: SealedFolder.Reading
    do {
      reading = try await folder.read(listed)
    } catch {
      result.problem = try SyncProblem(error, about: listed)
      return
    }
    let wasSound = job.link.files.contains { $0.name == listed.name && $0.fault == nil }
    result.files.removeAll { $0.name == listed.name }

    switch reading {
    case .contents(let file, let text):
      contents[listed.name] = KnownFile(replaces: file.replaces, text: text)
      result.incoming.merge(file.replica)
      result.machines = (result.machines + file.machines).latest
      result.files.append(listed)
    case .refused(let fault):
      var refused = listed
      refused.fault = fault
      result.files.append(refused)
      if wasSound { spoiled.insert(listed.name) }
      if fault == .altered { Log.write(.sync, "\(listed.name.sanitized) \(fault.phrase).") }
    case .gone:
      break
    }
  }

  /// Reads those of the files that this round has not, and returns the ones that are still sound.
  private mutating func readAgain(_ files: [TargetFile]) async throws -> [String: KnownFile] {
    var found: [String: KnownFile] = [:]
    for file in files {
      if contents[file.name] == nil { try await read(file) }
      found[file.name] = contents[file.name]
    }
    return found
  }

  private static func merged(_ files: some Sequence<KnownFile>) throws -> Replica {
    try files.reduce(into: Replica()) { all, file in
      all.merge(try SyncFile(bytes: file.text).replica)
    }
  }

  // MARK: Before the first write

  private func checkThatKeyFits() throws {
    if let mover = result.machines.first(where: \.hasNewKey) {
      throw SyncProblem(
        "\(mover.name.sanitized) has moved to a new key.", needsUser: true,
        hints: [
          .query("sync.code", "shows its code there"),
          .action("sync.join", "goes on with it here", ["target": job.link.target.json]),
        ])
    }
    guard job.link.stage == .trial, job.link.purpose == .join else { return }
    if let problem = result.problem { throw problem }
    guard contents.isEmpty else { return }
    throw Self.reasonForNoJoin(at: job.link.target, finding: result.files)
  }

  private static func reasonForNoJoin(at target: SyncTarget, finding files: [TargetFile])
    -> SyncProblem
  {
    if let file = files.first(where: { $0.fault != .otherKey }), let fault = file.fault {
      let cure = fault == .altered ? " Remove it, and a machine that syncs writes it again." : ""
      return SyncProblem(
        "The code opens no file in \(target), and \(file.name.sanitized) \(fault.phrase).\(cure)")
    }
    guard files.isEmpty else {
      return SyncProblem(
        "The code opens no file in \(target).",
        hints: [.query("sync.code", "shows the right one, on a machine that syncs")])
    }
    return SyncProblem(
      """
      There are no sync files in \(target). Check that it is the target which was set up on the \
      first machine, and that its files have arrived.
      """)
  }

  // MARK: Writing

  /// Uploads changes, or only word from this machine if that is due.
  private mutating func uploadChanges() async throws {
    let news = job.unsent(besides: result.incoming)
    let hasNewComplaint = !Set(damagedNames).isSubset(of: lastWord?.cannotRead ?? [])
    let isDue = hasNewComplaint || hasReadMore || job.isDueToSpeak(as: identity.id, at: now)
    if !news.isEmpty || isDue || result.needsRepair {
      try await write(SyncFile(lines: news), withChanges: !news.isEmpty)
    }
    result.sent = job.queued
  }

  /// Repair: reads what is there, and uploads all else that this machine knows.
  private mutating func uploadWhatIsMissing() async throws {
    let files = try await readAgain(soundFiles)
    let isAllThatWasRead = files.count == contents.count
    let onTarget = isAllThatWasRead ? result.incoming : try Self.merged(files.values)
    let missing = job.everything(with: result.incoming, besides: onTarget)
    let isTrial = job.link.stage == .trial
    if !missing.isEmpty || files.isEmpty || !spoiled.isEmpty || isTrial || hasReadMore {
      if !missing.isEmpty { await report("Uploading \(missing.count.counted("record"))") }
      try await write(
        SyncFile(machines: result.machines, lines: missing),
        withChanges: !missing.isEmpty || isTrial)
    }
    result.sent = job.queued
    result.needsRepair = false
    try await remove(Array(spoiled))
  }

  /// After a purge: one file with what stands, in place of all that may hold deleted text.
  private mutating func replaceEverything() async throws {
    // A file that could not be read may hold deleted text too, so the purge would not be done.
    if let problem = result.problem { throw problem }
    let old = result.files.filter { [nil, .altered].contains($0.fault) && $0.goneSince == nil }
    let everything = job.everything(with: result.incoming, besides: Replica())
    // It names no files as replaced, since a damaged one may have had what is not here.
    try await write(SyncFile(machines: result.machines, lines: everything), withChanges: true)
    result.sent = job.queued
    result.needsRepair = false
    try await remove(old.map(\.name) + drafts)
    result.purgesInTarget = job.link.purges
  }

  private mutating func compact() async throws {
    let chosen = Compaction.filesToFold(among: soundFiles, hasWritten: hasWritten)
    let files = try await readAgain(chosen)
    // One has gone or been damaged meanwhile. The next round sees to it that nothing is lost.
    if files.count < chosen.count { result.needsRepair = true }
    guard files.count > 1 else { return }

    let names = files.keys.sorted()
    let replaced = names + names.flatMap { files[$0]?.replaces ?? [] }
    let replica = try Self.merged(files.values)
    try await write(
      SyncFile(
        machines: result.machines, replaces: Array(replaced.prefix(Compaction.nameLimit)),
        replica: replica))
    try await remove(names + drafts)
  }

  /// Writes a file, with this machine's latest word in it.
  private mutating func write(_ unsigned: SyncFile, withChanges: Bool = false) async throws {
    var own = identity.speaking(at: now, after: lastWord, withChanges: withChanges)
    own.hasRead = acknowledgements
    own.cannotRead = damagedNames
    var file = unsigned
    file.machines = (file.machines + [own]).latest
    let text = file.bytes
    let written = try await folder.write(text)
    contents[written.name] = KnownFile(replaces: file.replaces, text: text)
    result.files.append(written)
    result.machines = (result.machines + [own]).latest
    hasWritten = true
  }

  private mutating func remove(_ names: [String]) async throws {
    for name in names.sorted() {
      try await folder.storage.remove(name)
      result.files.removeAll { $0.name == name && $0.fault != .altered }
      if let position = result.files.firstIndex(where: { $0.name == name }) {
        result.files[position].goneSince = now
      }
    }
  }

  // MARK: This machine's word

  private var lastWord: Machine? { result.machines.first { $0.id == identity.id } }

  /// How far this machine has read the others. It claims no more while a file is unreadable.
  private var acknowledgements: [Machine.Acknowledgement] {
    guard result.problem == nil, damagedNames.isEmpty else { return lastWord?.hasRead ?? [] }
    return result.machines.filter { $0.id != identity.id }.compactMap(\.acknowledgement)
  }

  private var hasReadMore: Bool { acknowledgements != lastWord?.hasRead ?? [] }

  /// The damaged files that only another machine can replace.
  private var damagedNames: [String] {
    let damaged = result.files.filter { $0.fault == .altered && $0.goneSince == nil }
    return Array(
      damaged.map(\.name).filter { !spoiled.contains($0) }.sorted().prefix(Self.requestLimit))
  }

  private func report(_ progress: String) async {
    guard job.link.stage == .trial else { return }
    await dependencies.tell(dependencies.stamped(SyncAnswer(.progress(progress), to: job)))
  }
}

extension TargetFile {
  fileprivate var sizeText: String { size?.asKilobytes ?? "of unknown size" }
}

extension SyncProblem {
  /// Words any error from a round. If the round was cancelled, this throws instead.
  init(_ error: any Error, about file: TargetFile? = nil) throws {
    try Task.checkCancellation()
    let isPermanent = (error as? ServiceFailure)?.isPermanent ?? (error as? SyncProblem)?.needsUser
    let subject = file.map { "\($0.name.sanitized) cannot be read. " } ?? ""
    // One file's fault must not slow down the looks for the others.
    let affectsWholeTarget = file == nil
    let needsUser = affectsWholeTarget && (isPermanent ?? false)
    self.init(
      "\(subject)\(error)", needsUser: needsUser, hints: (error as? SyncProblem)?.hints ?? [])
  }
}
