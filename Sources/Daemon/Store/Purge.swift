import Core
import Host
import Posix
import Storage

/// The part of a purge that is about files: what is checked before its commit, and erased after.
struct Purge {
  /// How many of each kind a refusal names.
  private static let nameLimit: Int = 10

  let database: Database
  let backups: BackupSchedule

  /// Once the log is erased a purge cannot be refused any more, so the rest is tried out first.
  func check(_ state: State, discardsOnlyCopies: Bool) throws {
    do {
      try backups.checkThatOneCanBeMade()
    } catch {
      throw Refusal(.storage, "Nothing was erased. No sound backup can be made to stay: \(error)")
    }
    do {
      try database.checkThatNobodyReads()
    } catch {
      throw Refusal(.storage, "Nothing was erased, since \(error).")
    }
    let (onlyCopies, hints) = try onlyCopies(in: state)
    guard !onlyCopies.isEmpty, !discardsOnlyCopies else { return }
    throw Refusal(
      .conflict,
      """
      Nothing was erased, since these may be the only copy of something: \
      \(onlyCopies.joined(separator: "; ")). Keep what you need of them first. To erase them with \
      the rest, add discard=true.
      """
    ).suggesting(hints)
  }

  /// Erases the files that a committed purge has left, and returns the reply to give.
  func finish(after reply: Submission.Reply) -> Submission.Reply {
    guard case .done = reply else { return reply }
    do {
      for path in try drafts() {
        try Files.remove(path)
      }
      try backups.replaceAll(after: database.scrub)
      return reply
    } catch {
      let message = """
        The log is erased, but the backups stay, and deleted text may remain in the files: \(error). \
        Purge again when that is mended.
        """
      return .refused(Refusal(.storage, message))
    }
  }

  private func drafts() throws -> [String] {
    try Files.list(Places.drafts).map { name in Places.drafts + "/" + name }
  }

  /// A phrase for each kind that there is, and where to see them.
  private func onlyCopies(in state: State) throws -> (phrases: [String], hints: [Hint]) {
    var phrases: [String] = []
    var hints: [Hint] = []
    let conflicts = state.conflictsOverHiddenContent
    if !conflicts.isEmpty {
      let ids = conflicts.listed(atMost: Self.nameLimit, naming: \.id)
      let hasLeft = state.link(.active) == nil
      let place = hasLeft ? ", which are listed once you have joined again" : ""
      phrases.append("\(conflicts.count.counted("open conflict")) (\(ids))\(place)")
      hints.append(.query("sync.conflicts", "lists the conflicts"))
    }
    let drafts = try drafts()
    if !drafts.isEmpty {
      let paths = drafts.listed(atMost: Self.nameLimit) { $0 }
      phrases.append("\(drafts.count.counted("unsent draft")) (\(paths))")
    }
    let setAside = try database.setAside.report()
    if setAside.count > 0 {
      let kinds = Set(setAside.rows.map(\.kind)).sorted()
      phrases.append(
        "\(setAside.count.counted("row")) set aside as unreadable (\(kinds.listed("and")))")
      hints.append(.query("health", "lists the rows"))
    }
    return (phrases, hints)
  }
}
