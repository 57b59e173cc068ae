import Core
import Host

/// Says what has become of the sync in a store that was restored, and how to go on.
///
/// A backup has the link to the target as it was, and the key is in no backup.
struct SyncAfterRestore {
  /// The link in the backup.
  let restored: SyncLink?
  /// The link in the database that the backup replaced, if that could be read.
  let replaced: SyncLink?
  let keyFolder: String

  /// `nil` if sync has no part in either.
  func sentences() throws -> String? {
    let keys = try SyncKeyFile.names(in: keyFolder)
    if let restored, keys.contains(restored.key) {
      return """
        This machine still syncs through \(restored.target), and catches up with it, removals \
        included. To keep the store as it is now, first set auto = no under [sync] in config.ini.
        """
    }
    let target = (replaced ?? restored)?.target.description.shellWord ?? "TARGET"
    guard let key = keys.first(where: { $0 == replaced?.key }) ?? keys.last else {
      guard restored != nil else { return nil }
      return """
        This backup synced with a key that is not here, so sync is stopped. To go on, run \
        "ctl sync join \(target)" with the code from another machine.
        """
    }
    let standing =
      restored == nil
      ? "This backup is from before sync was set up or joined, so this machine no longer syncs."
      : "This backup is from before sync moved to its present key, so sync is stopped."
    let path = SyncKeyFile.path(of: key, in: keyFolder).shellWord
    return """
      \(standing) The target's files and the key are untouched. To go on, start the daemon and run:
        ctl sync join \(target) < \(path)
      """
  }
}
