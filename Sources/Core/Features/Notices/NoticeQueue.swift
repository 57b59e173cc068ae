extension State {
  /// The notices that wait or are on the screen, oldest first.
  package var notices: Records<Notice> { records(Notice.self) }

  func notice(about topic: String) -> Notice? {
    notices.first { notice in
      guard let itsTopic = notice.topic else { return false }
      return itsTopic.isSame(as: topic)
    }
  }

  /// The notices that a server has yet to take, oldest first.
  package var waitingNotices: [Notice] {
    notices.isEmpty ? [] : notices.filter { !$0.isShown }
  }
}

extension Transaction {
  /// Queues a notice, which is withdrawn when a value at one of `pointers` changes.
  mutating func post(_ notice: Notice, whileUnchanged pointers: [Pointer] = []) {
    post(notice, whileAnyUnchanged: [pointers])
  }

  /// Queues a notice, which is withdrawn when a value has changed in each group of pointers.
  mutating func post(_ notice: Notice, whileAnyUnchanged groups: [[Pointer]]) {
    guard preferences.notices.isEnabled else { return }
    if let topic = notice.topic, let earlier = state.notice(about: topic) { remove(earlier) }
    makeRoomForNotice()

    let conditions = groups.map { pointers in Notice.Conditions(pointers, asIn: state) }
    var queued = notice
    queued.key = nextQueueKey(for: Notice.self)
    queued.conditions = conditions.first ?? Notice.Conditions()
    queued.alternatives = Array(conditions.dropFirst())
    put(queued)
  }

  mutating func removeNotices(where shouldGo: (Notice) -> Bool) {
    for notice in state.notices where shouldGo(notice) {
      remove(notice)
    }
  }

  /// Has a notice that was on the screen shown again.
  mutating func requeue(_ notice: Notice) {
    guard var current = state.notices[notice.key] else { return }
    current.isShown = false
    put(current)
  }

  /// One with buttons still asks something of the user, so the others go first.
  private mutating func makeRoomForNotice() {
    guard state.notices.count >= Limit.notices else { return }
    let oldestPlain = state.notices.first { $0.buttons.isEmpty }
    if let oldest = oldestPlain ?? state.notices.first { remove(oldest) }
  }
}
