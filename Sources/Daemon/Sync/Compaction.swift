import Core

/// Which files to fold into one, so that a target never has many.
///
/// Small files are folded together, and a larger one only once as much has gathered beside it. So
/// the file with ten years in it is not written again for every few edits.
enum Compaction {
  /// A round that leaves more files than this folds some.
  static let fileLimit: Int = 12
  /// How many of the files that a new one replaces it names, the latest first. A machine that
  /// misses one of its own files there reads the whole target, to see that nothing is lost.
  static let nameLimit: Int = 100

  /// At most so many files stay beside the folded one.
  private static let keptCount: Int = 5

  /// `hasWritten` says whether this machine has just added a file. Leaving it to that one keeps
  /// the others from all folding at once.
  static func filesToFold(among files: [TargetFile], hasWritten: Bool) -> [TargetFile] {
    guard files.count > (hasWritten ? fileLimit : 2 * fileLimit) else { return [] }
    var chosen: [TargetFile] = []
    var total = 0
    for file in files.sorted(by: { first, second in first.size ?? 0 < second.size ?? 0 }) {
      let size = file.size ?? 0
      guard files.count - chosen.count > keptCount || size <= total else { break }
      chosen.append(file)
      total += size
    }
    return chosen
  }
}
