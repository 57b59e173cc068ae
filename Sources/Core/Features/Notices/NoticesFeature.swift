/// Desktop notifications, which other features post. Removing a notice closes it on the screen.
enum NoticesFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Notice.self]

  static var settings: [Setting] { NoticePreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "notice.shown": "showed an alert",
    "notice.closed": "an alert was closed",
    "notice.lost": "an alert was lost",
  ]

  /// A server tells only a notification's sender of its buttons, and GNOME removes it when that
  /// leaves. So what the last launch left on the screen is sent again, in place of itself.
  static func repair(in transaction: inout Transaction) {
    for notice in transaction.state.notices {
      transaction.requeue(notice)
    }
  }

  static func preferencesDidChange(in transaction: inout Transaction) {
    guard !transaction.preferences.notices.isEnabled else { return }
    transaction.removeNotices { _ in true }
  }

  static func didWipe(in transaction: inout Transaction) {
    transaction.removeNotices { _ in true }
  }

  /// One without conditions is news, which may be of a fast that has been deleted since.
  static func didPurge(in transaction: inout Transaction) {
    transaction.removeNotices { $0.quotesRecords || $0.conditions.isEmpty }
  }

  static func keepBooks(in transaction: inout Transaction) {
    for notice in transaction.state.notices where !notice.applies(to: transaction.state) {
      transaction.remove(notice)
    }
  }
}

/// What has become of a notice on the desktop.
package enum NoticeAnswer: DaemonAction {
  /// A server has taken it. Without a handle there is nothing more to follow.
  case shown(Notice, as: Notice.Handle?)
  /// It was answered or dismissed, or its time ran out.
  case closed(Notice)
  /// The server that showed it has gone.
  case lost(Notice)

  package var command: Command {
    switch self {
    case .shown(let notice, _): Command("notice.shown", ["id": notice.key.json])
    case .closed(let notice): Command("notice.closed", ["id": notice.key.json])
    case .lost(let notice): Command("notice.lost", ["id": notice.key.json])
    }
  }

  package func reduce(in transaction: inout Transaction) {
    switch self {
    case .shown(var notice, let handle?):
      guard transaction.state.notices[notice.key] != nil else { return }
      notice.isShown = true
      notice.handle = handle
      transaction.put(notice)

    case .shown(let notice, nil), .closed(let notice):
      transaction.remove(notice)

    case .lost(let notice):
      transaction.requeue(notice)
    }
  }
}
