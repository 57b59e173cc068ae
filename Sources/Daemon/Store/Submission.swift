import Core
import Flow

/// A change that waits to be committed, and who is to hear how it went.
struct Submission {
  indirect enum Change: Sendable {
    /// From a client.
    case request(ChangeRequest)
    /// A hook's answer. It counts only if the change that it answers has not been undone.
    case hook(ChangeRequest, HookChain.Link)
    /// A button that was pressed. It counts only if its notice still applies.
    case button(ChangeRequest, on: Notice)
    /// One of the daemon's own actions that is no effect's answer, such as new preferences.
    case own(Action)
    /// An effect's answer. It counts only if the state still calls for that effect.
    case answer(VigilStore.Answer)

    var isWipe: Bool { operation?.includesWipe ?? false }

    var operation: Operation? {
      switch self {
      case .request(let request), .hook(let request, _), .button(let request, _): request.operation
      case .own, .answer: nil
      }
    }

    /// Whether it may take long enough for other clients to notice.
    var mayBeLarge: Bool {
      switch self {
      case .request(let request), .hook(let request, _), .button(let request, _):
        request.operation.mayBeLarge
      case .own(let action): action.mayBeLarge
      case .answer(let answer): answer.action.mayBeLarge
      }
    }
  }

  /// How a change went.
  enum Reply: Sendable {
    /// It is on the disk. This is the JSON text for whoever asked, or nothing for a hook.
    case done([UInt8])
    /// It is on the disk or no longer applied, and nobody reads a reply to it.
    case silent
    case refused(Refusal)
  }

  let change: Change
  let respond: @Loop (Reply) -> Void

  init(_ change: Change, respond: @escaping @Loop (Reply) -> Void) {
    self.change = change
    self.respond = respond
  }

  /// One of the daemon's own actions. Nobody waits for it, so a refusal can only be logged.
  init(own action: Action) {
    self.init(.own(action), respond: Self.logRefusal(of: action))
  }

  init(answer: VigilStore.Answer) {
    self.init(.answer(answer), respond: Self.logRefusal(of: answer.action))
  }

  /// Whether it is the daemon's own, so that no one else would try it again.
  var isOwn: Bool {
    switch change {
    case .own, .answer: true
    case .request, .hook, .button: false
    }
  }

  var isPurge: Bool {
    if case .purge = change.operation { true } else { false }
  }

  var isConfiguration: Bool {
    guard case .own(let action) = change, case .configure = action.body else { return false }
    return true
  }

  private static func logRefusal(of action: Action) -> @Loop (Reply) -> Void {
    { [cause = action.cause] reply in
      guard case .refused(let refusal) = reply else { return }
      Log.write(
        .store, "\(cause.rawValue.quoted) was refused: \(refusal.message.withoutQuotations)")
    }
  }
}

/// The changes that wait for the next commit. All that arrive together share one sync.
@Loop
final class Inbox {
  private var submissions: [Submission] = []

  var isEmpty: Bool { submissions.isEmpty }

  func add(_ submission: Submission) {
    submissions.append(submission)
  }

  /// Returns once the action has been committed or refused.
  func commit(own action: Action) async {
    await withCheckedContinuation { continuation in
      add(Submission(.own(action)) { _ in continuation.resume() })
    }
  }

  /// Returns submissions that were taken, to be the first of the next commit.
  func putBack(_ taken: some Collection<Submission>) {
    submissions.insert(contentsOf: taken, at: 0)
  }

  func takeAll() -> [Submission] {
    exchange(&submissions, with: [])
  }
}
