import Core

/// The name of a backup: `vigil-DAY-STORE.db`, or `vigil-DAY-STORE-NOTE.db`.
///
/// STORE is the end of the store's id. A copy replaces only one of the same name, so a new store,
/// or any other break in a store's history, never replaces a copy from before.
struct BackupName {
  /// Why a copy is not just the day's.
  enum Note {
    /// The store had been wiped this many times.
    case wiped(Int)
    /// It is the last of a history that ended at this revision. `number` tells such copies apart.
    case ended(rev: Int, number: Int)
    /// It is from before a join, or a merge that removed many records.
    case beforeMerge(rev: Int)
    /// It is from before an upgrade from this format.
    case format(Int)

    fileprivate var text: String {
      switch self {
      case .wiped(let count): "wipe\(count)"
      case .ended(let rev, let number): number == 1 ? "rev\(rev)" : "rev\(rev).\(number)"
      case .beforeMerge(let rev): "sync\(rev)"
      case .format(let format): "\(BackupName.formatNote)\(format)"
      }
    }
  }

  static let prefix: String = "vigil-"
  private static let formatNote: String = "format"
  private static let storeLength: Int = 8

  let text: String
  let day: Day
  private let store: String
  private let isFromBeforeUpgrade: Bool

  /// Whether a file in the folder is meant as a backup. Users may give one a name of their own.
  static func isBackup(_ name: String) -> Bool {
    name.hasPrefix(prefix) && name.hasSuffix(".db")
  }

  static func text(day: Day, storeID: String?, note: Note?) -> String {
    let store = storeID?.suffix(storeLength) ?? "unknown"
    let ending = note.map { "-" + $0.text } ?? ""
    return "\(prefix)\(day)-\(store)\(ending).db"
  }

  init?(_ text: String) {
    let parts = text.dropLast(".db".count).split(separator: "-")
    guard Self.isBackup(text), (5...6).contains(parts.count),
      let day = try? Day(json: parts[1...3].joined(separator: "-").json)
    else { return nil }
    self.text = text
    self.day = day
    store = String(parts[4])
    isFromBeforeUpgrade = parts.dropFirst(5).contains { $0.hasPrefix(Self.formatNote) }
  }

  /// Whether it is one of the copies that are made of a store day by day, and rotate.
  func isDaily(ofStore id: String) -> Bool {
    store == id.suffix(Self.storeLength) && !isFromBeforeUpgrade
  }
}
