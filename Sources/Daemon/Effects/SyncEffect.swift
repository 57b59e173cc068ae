import Core

extension VigilFeedback {
  /// One job for the link in use, and one for each that has been retired.
  static let sync: Self = Self(.sync, jobs: \.syncJobs) { job, dependencies in
    // A launch calls off the last launch's job only after this effect has been queued.
    try Task.checkCancellation()
    return dependencies.stamped(SyncAnswer(try await dependencies.work(on: job), to: job))
  }
}

extension Dependencies {
  /// A burst of changes, as from a script or a hook, then goes out in one file.
  private static let gatheringTime: Duration = .milliseconds(200)

  func work(on job: SyncJob) async throws -> SyncAnswer.News {
    switch job.work {
    case .round:
      return .ended(try await inBackground { try await round(for: job) })
    case .gather:
      try await sleep(Self.gatheringTime)
      return .due
    case .watch:
      try await TargetWatch(job: job, dependencies: self).waitForNews()
      return .due
    case .forget:
      // The link goes even if its file cannot, since nothing is left to try for it.
      Log.failure(of: .sync) { try keys.retireRecoveryKey(ifSameAsSyncKey: job.link.key) }
      Log.failure(of: .sync) { try keys.sync.removeKey(named: job.link.key) }
      return .keyRemoved
    }
  }

  private func round(for job: SyncJob) async throws -> RoundResult {
    let link = job.link
    var result = RoundResult(of: job)
    do {
      let isNewGroup = link.stage == .trial && link.purpose != .join
      let key =
        isNewGroup ? try keys.sync.newKey(named: link.key) : try keys.sync.key(named: link.key)
      if link.stage == .trial { try keys.sync.checkThatTheyLieOutside(link.target) }
      let folder = SealedFolder(storage: try await storage(for: link), key: key, dependencies: self)
      var round = SyncRound(job, in: folder, as: try machine())
      result = try await round.run()
      if link.stage == .trial, result.problem == nil {
        try await finishTrial(job, in: folder, &result)
      }
    } catch {
      result.problem = try SyncProblem(error)
    }

    if let problem = result.problem {
      if problem.description != link.problem?.description { Log.write(.sync, "\(problem)") }
      if link.stage == .trial {
        Log.failure(of: .sync) { try keys.sync.removeKey(named: link.key) }
      }
    }
    return result
  }

  private func finishTrial(_ job: SyncJob, in folder: SealedFolder, _ result: inout RoundResult)
    async throws
  {
    if job.link.purpose == .rekey, let old = job.activeLink {
      try await closeGroup(of: old, in: folder.storage, &result)
    }
    guard !result.incoming.isEmpty else { return }
    let progress = "Merging \(result.incoming.count.counted("record"))"
    await tell(stamped(SyncAnswer(.progress(progress), to: job)))
  }

  /// Tells the machines that have the old key to stop, and removes the files that it opens.
  private func closeGroup(
    of old: SyncLink, in storage: any SyncStorage, _ result: inout RoundResult
  )
    async throws
  {
    var farewell = try machine().speaking(at: stamp().now, after: nil)
    farewell.hasNewKey = true
    do {
      let folder = SealedFolder(
        storage: storage, key: try keys.sync.key(named: old.key), dependencies: self)
      _ = try await folder.write(SyncFile(machines: [farewell]).bytes)
    } catch let problem as SyncProblem {
      // A lost key is one reason for moving to a new one.
      Log.write(.sync, "The other machines cannot be told of the new key. \(problem)")
    }
    for file in old.files where file.fault == nil {
      try await storage.remove(file.name)
      result.files.removeAll { $0.name == file.name }
    }
  }
}
