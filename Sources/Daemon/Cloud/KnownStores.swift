import Core
import Posix

/// The ids that this machine's store has had, in a file.
///
/// A store gets a new id with a restore or a row that is set aside, and then uploads as another
/// device. A purge has to find the earlier copies too.
struct KnownStores: Sendable {
  let folder: String

  var isEmpty: Bool { !Files.exists(path) }

  /// Adds these ids, and returns them with all the earlier ones after them.
  @discardableResult
  func adding(_ ids: [String]) throws -> [String] {
    let bytes = isEmpty ? [] : try Files.read(path, limit: 1.mebibytes)
    let known = String(decoding: bytes, as: UTF8.self).words
    let all = ids + known.filter { !ids.contains($0) }
    if !ids.allSatisfy(known.contains) {
      try Files.makeFolder(folder)
      try Files.write(Array(Set(all).sorted().joined(separator: "\n").utf8), to: path)
    }
    return all
  }

  private var path: String { folder + "/stores" }
}
