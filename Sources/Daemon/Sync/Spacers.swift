import Core
import Posix

/// Small files that never change, in a subfolder of a local target.
///
/// `rclone bisync` stops for good once a run would delete more than half of the files that it last
/// saw, and a compaction, a purge or a new key replaces nearly all of Vigil's. Removing a few at a
/// time does not help a machine whose carrier was off meanwhile. With more spacers than sync files,
/// no run comes to half, however seldom it is made.
struct Spacers {
  /// Enough for the files that three machines leave before their carrier brings them together.
  private static let leastCount: Int = 40
  private static let text: String =
    "Vigil keeps these files so that rclone bisync never sees it replace half of this folder.\n"

  private let folder: String

  init(in target: String) {
    folder = target + "/spacers"
  }

  /// Adds as many as it takes to outnumber that many sync files.
  func outnumber(_ fileCount: Int) throws {
    let wanted = max(Self.leastCount, fileCount + 1)
    let missing = try wanted - Files.list(folder).count
    guard missing > 0 else { return }
    try Files.makeFolder(folder)
    for _ in 0..<missing {
      // A name that two machines both made would be a conflict to the carrier.
      let name = try SyncKey.randomText(bytes: 8) + ".txt"
      try Files.write(Array(Self.text.utf8), to: folder + "/" + name)
    }
  }
}
