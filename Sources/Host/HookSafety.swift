import Core
import Posix

/// A hook runs as the user and is given the user's records, so nobody else may be able to change it.
package enum HookSafety {
  /// Throws, with the cure, if another user could rewrite or replace the hook at `path`.
  package static func check(_ path: String, inConfiguration folder: String) throws {
    // Both a link and its target can be replaced by whoever may write to the folder that holds it.
    let target = try Files.realPath(path)
    let holders = [path, target].map(Files.folder(of:))
    for part in [target] + holders + [Places.hooks(in: folder), folder] {
      try checkThatOnlyUserWrites(to: part)
    }
  }

  private static func checkThatOnlyUserWrites(to path: String) throws {
    guard let status = try Files.status(path) else { return }
    guard status.isOwn || status.isRoots else {
      throw Refusal.invalid("It is not run, since \(path) belongs to another user.")
    }
    let isOpenToGroup =
      status.isWritableByGroup && Account.current?.isOnlyMember(ofGroup: status.group) != true
    guard isOpenToGroup || status.isWritableByAnyone, !status.isStickyFolder else { return }
    throw Refusal.invalid(
      "It is not run, since other users can change \(path). Run: chmod go-w \(path.shellWord)")
  }
}
