/// The queue of desktop notifications, which other features post to.
enum NoticesFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Notice.self]
  static let actions: [Definition] = []
  static var settings: [Setting] { NoticePreferences.settings }

  static func didWipe(in transaction: inout Transaction) {
    for notice in transaction.state.notices {
      transaction.remove(notice)
    }
  }

  static func didPurge(in transaction: inout Transaction) {
    for notice in transaction.state.notices where notice.quotesRecords {
      transaction.remove(notice)
    }
  }

  static func keepBooks(in transaction: inout Transaction) {
    for notice in transaction.state.notices where !notice.applies(to: transaction.state) {
      transaction.remove(notice)
    }
  }
}

/// The answer of the effect that shows notices.
package enum NoticeAnswer: DaemonAction {
  /// A notification server has taken it.
  case shown(Notice)

  package var command: Command {
    switch self {
    case .shown(let notice): Command("notice.shown", ["id": notice.key.json])
    }
  }

  package func reduce(in transaction: inout Transaction) {
    switch self {
    case .shown(let notice): transaction.remove(notice)
    }
  }
}
