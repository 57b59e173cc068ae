import Core
import Host

/// The notifications that are on the screen. It tells the store what becomes of each.
@Loop
final class Screen {
  private struct Shown {
    let notice: Notice
    let handle: Notice.Handle
  }

  private let inbox: Inbox
  /// By each notice's key.
  private var shown: [String: Shown] = [:]

  init(inbox: Inbox) {
    self.inbox = inbox
  }

  var isEmpty: Bool { shown.isEmpty }

  func add(_ notice: Notice, as handle: Notice.Handle) {
    shown[notice.key] = Shown(notice: notice, handle: handle)
  }

  /// Forgets the notices that the state no longer has, and returns their handles for closing.
  func takeWithdrawn(from state: State) -> [Notice.Handle] {
    let withdrawn = shown.keys.filter { key in state.notices[key] == nil }
    return withdrawn.compactMap { key in shown.removeValue(forKey: key)?.handle }
  }

  /// Handles the signal `ActionInvoked`.
  func buttonWasPressed(_ signal: BusMessage) {
    guard let notice = notice(namedIn: signal), let key = signal.readText(),
      let button = notice.button(forKey: key)
    else { return }
    // Not every server closes a notification whose button is pressed. Removing the notice does.
    report(.closed(notice))
    let submission = Submission(.button(button.request, on: notice)) { reply in
      if case .refused(let refusal) = reply {
        Log.write(.notifications, refusal.message.withoutQuotations)
      }
    }
    inbox.add(submission)
  }

  /// Handles the signal `NotificationClosed`.
  func notificationDidClose(_ signal: BusMessage) {
    guard let notice = notice(namedIn: signal) else { return }
    shown[notice.key] = nil
    report(.closed(notice))
  }

  /// Gives up what any server but `remaining` has shown.
  func serversDidLeave(except remaining: String?) {
    for (key, entry) in shown where entry.handle.server != remaining {
      shown[key] = nil
      report(.lost(entry.notice))
    }
  }

  /// Any program on the bus can send a signal. Only the server that shows the notice counts.
  private func notice(namedIn signal: BusMessage) -> Notice? {
    guard let id = signal.readNumber() else { return nil }
    let entry = shown.values.first { $0.handle.id == id && $0.handle.server == signal.sender }
    return entry?.notice
  }

  private func report(_ answer: NoticeAnswer) {
    inbox.add(Submission(own: Action(own: answer, at: .now())))
  }
}
