import Core
import Posix

/// The user that this process runs as.
///
/// A static program cannot load the C library's name service, so this reads the files itself.
struct Account {
  let name: String
  let home: String

  /// `nil` for a user that /etc/passwd does not have.
  static var current: Account? {
    let homeColumn = 5
    guard let columns = entry(CurrentProcess.userID, in: "/etc/passwd"), columns.count > homeColumn
    else { return nil }
    return Account(name: columns[0], home: columns[homeColumn])
  }

  /// Whether a group is this user's alone, like the one that most systems make for each user.
  func isOnlyMember(ofGroup id: Int) -> Bool {
    guard let columns = Self.entry(id, in: "/etc/group") else { return false }
    return columns[0] == name && ["", name].contains(columns.last)
  }

  /// The columns of the line with that id. Without the file, nothing is known of it.
  private static func entry(_ id: Int, in path: String) -> [String]? {
    let idColumn = 2
    guard let bytes = try? Files.read(path, limit: 16.mebibytes) else { return nil }
    let lines = String(decoding: bytes, as: UTF8.self).lines.lazy
    let entries = lines.map { $0.split(separator: ":", omittingEmptySubsequences: false) }
    return entries.first { $0.count > idColumn && Int($0[idColumn]) == id }?.map(String.init)
  }
}
