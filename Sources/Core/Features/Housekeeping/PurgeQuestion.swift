struct PurgeQuestion: StateQuestion {
  static let query: Query = Query(
    "purge",
    summary: """
      What the last purge has yet to erase, in `pending`, and what is `left` out of its reach. \
      `isBusy` is true while it is at work on a server.
      """
  ) { _ in PurgeQuestion() }

  func answer(from state: State, at stamp: Stamp) -> PurgeReport {
    PurgeReport(in: state)
  }
}
