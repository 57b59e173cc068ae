import Core
import Host
import Storage

/// Takes changes from the inbox, has them committed, and tells everyone who is concerned.
@Loop
final class Dispatcher {
  private static let firstRetryDelay: Duration = .seconds(1)
  private static let longestRetryDelay: Duration = .seconds(30)

  private let loop: EventLoop
  private let inbox: Inbox
  private let worker: Worker
  private let opener: StoreOpener
  private let settings: Settings
  private let watchers: Watchers
  private let notifier: Notifier
  private let suspendDelay: SuspendDelay
  private let hooks: Hooks
  private let backups: BackupSchedule

  /// The daemon's own changes that storage refused. A client can try again, but these cannot.
  private var unsaved: [Submission] = []
  private var isRetrying: Bool = false

  init(
    _ loop: EventLoop, inbox: Inbox, worker: Worker, opener: StoreOpener, settings: Settings,
    watchers: Watchers,
    notifier: Notifier, suspendDelay: SuspendDelay, hooks: Hooks, backups: BackupSchedule
  ) {
    self.loop = loop
    self.inbox = inbox
    self.worker = worker
    self.opener = opener
    self.settings = settings
    self.watchers = watchers
    self.notifier = notifier
    self.suspendDelay = suspendDelay
    self.hooks = hooks
    self.backups = backups
  }

  /// The open store. If there is none, this tries the database again.
  func openStore() throws -> Committer {
    if let committer = try opener.checked() { return committer }
    // What waited for a database that was closed as damaged is not for the one that replaces it.
    unsaved = []
    let committer = try opener.open(with: settings.current.preferences)
    notifier.storeDidOpen(with: committer.state)
    var firstActions = [Action(repairingAt: .now())] + opener.findings
    Log.failure(of: .storage) {
      guard let note = try opener.takeShutdownNote() else { return }
      hooks.resume(note.hookRuns)
      if let action = try note.resumption() { firstActions.append(Action(own: action, at: .now())) }
    }
    dispatch(firstActions.map(Submission.init(own:)) + [configuration])
    guard opener.current === committer else {
      throw Refusal(.storage, "The database was closed as damaged.").suggesting(
        .query("health", "says more"))
    }
    return committer
  }

  /// Lets the features follow new preferences. A closed store does that when it opens.
  func preferencesDidChange() {
    guard opener.current != nil else { return }
    // Older preferences that storage refused must not come back after these.
    unsaved.removeAll(where: \.isConfiguration)
    inbox.add(configuration)
  }

  /// Has the alarms set anew. A closed store does that when it opens.
  func zoneDidChange() {
    guard opener.current != nil else { return }
    inbox.add(Submission(own: Action(own: ZoneChange(), at: .now())))
  }

  /// The action that puts the current preferences in force.
  private var configuration: Submission {
    Submission(own: Action(configuring: settings.current.preferences, at: .now()))
  }

  /// Commits what is in the inbox, and the answers that effects have given.
  ///
  /// Small changes are done when this returns. A large one is only begun, and those after it wait.
  func commitWaiting() {
    guard !worker.isBusy else { return }
    let answers = opener.current?.takeAnswers() ?? []
    let submissions = inbox.takeAll() + answers.map(Submission.init(answer:))
    guard !submissions.isEmpty else { return }
    // What storage refused earlier must come before anything newer.
    let all = takeUnsaved() + submissions

    guard let large = all.firstIndex(where: \.change.mayBeLarge) else { return dispatch(all) }
    if large > 0 { dispatch(Array(all[..<large])) }
    inbox.putBack(all[(large + 1)...])
    dispatch(large: all[large])
  }

  /// The way of small changes, which share one sync.
  private func dispatch(_ submissions: [Submission]) {
    do {
      let committer = try openStore()
      let commit = try committer.write(submissions.map(\.change))
      announce(commit, of: submissions, in: committer)
    } catch {
      handle(error, committing: submissions)
    }
  }

  /// The same way for a large change. All that takes long is done on another thread, and until it
  /// is announced, reads get the state from before it.
  private func dispatch(large submission: Submission) {
    worker.run { [self] in
      do {
        let committer = try openStore()
        let stored = try await committer.write(large: submission.change)
        let commit = await hooks.addingInputs(to: stored)
        let patches = await watchers.patches(for: commit.changes.map(\.revision))

        let stateBefore = committer.state
        announce(commit, of: [submission], in: committer, patches: patches)
        worker.discard((stateBefore, commit))
      } catch {
        handle(error, committing: [submission])
      }
      worker.discard(submission.change)
    }
  }

  /// It is on the disk, so now everyone may hear of it.
  private func announce(
    _ commit: Commit, of submissions: [Submission], in committer: Committer,
    patches: [Patches]? = nil
  ) {
    committer.adopt(commit)
    for (submission, reply) in zip(submissions, commit.replies) {
      submission.respond(reply)
    }
    notifier.follow(commit.state)
    suspendDelay.follow(commit.state)
    guard !commit.changes.isEmpty else { return }
    watchers.publish(patches ?? commit.changes.map { change in Patches(of: change.revision) })
    hooks.follow(commit)
    if submissions.contains(where: \.isPurge) {
      hooks.forgetFailures()
    } else {
      backups.storeDidChange()
    }
  }

  // MARK: When storage fails

  private func handle(_ error: any Error, committing submissions: [Submission]) {
    let refusal = opener.recover(from: error)
    let isStillOpen = opener.current != nil
    // One large change on a nearly full disk must not take the small ones with it. Any other
    // fault would only meet each of them again, and a lock would be waited for each time.
    let mayPassForSome = (error as? StorageError)?.kind == .other
    if isStillOpen, mayPassForSome, submissions.count > 1 {
      for submission in submissions {
        dispatch([submission])
      }
      return
    }

    for submission in submissions {
      if isStillOpen, submission.isOwn {
        unsaved.append(submission)
        startRetrying()
      } else {
        submission.respond(.refused(refusal))
      }
    }
  }

  private func takeUnsaved() -> [Submission] {
    let waiting = exchange(&unsaved, with: [])
    return opener.current == nil ? [] : waiting
  }

  private func startRetrying() {
    guard !isRetrying else { return }
    isRetrying = true
    Loop.task { [self] in
      defer { isRetrying = false }
      var delay = Self.firstRetryDelay
      while !unsaved.isEmpty || worker.isBusy {
        try await loop.sleep(for: delay)
        inbox.putBack(takeUnsaved())
        commitWaiting()
        delay = min(delay * 2, Self.longestRetryDelay)
      }
    }
  }
}
