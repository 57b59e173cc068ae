import Host
import Posix

/// The folder that holds the database, and the names of what is in it.
package struct DataFolder: Sendable {
  let path: String

  package init(_ path: String) {
    self.path = path
  }

  package var database: String { path + "/vigil.db" }
  /// Where a new database is built before it takes the place of `database`.
  var draft: String { database + ".new" }
  /// How the name of a database that was replaced begins.
  var asidePrefix: String { database + ".aside" }
  var backups: String { path + "/backups" }
  /// The folder for the names of the phone's topics.
  package var phone: String { path + "/phone" }
  /// The folder for the key that sync uses.
  package var sync: String { SyncKeyFile.folder(in: path) }
  /// The folder for the keys of cloud copies.
  package var cloud: String { path + "/cloud" }
  /// What a daemon that ends leaves for the next launch.
  package var shutdownNote: String { path + "/shutdown.json" }
  /// The folder that says which server each credential belongs to.
  package var logins: String { path + "/logins" }

  package var exists: Bool { Files.exists(path) }

  /// Creates the folder if need be, and keeps every other daemon out while the result is kept.
  func lock() throws -> Descriptor {
    try Files.makeFolder(path)
    try Files.makePrivate(path)
    guard let lock = try Files.lock(path + "/lock") else {
      throw StorageError(.inUse, "another vigild is using it. Stop that one first")
    }
    return lock
  }
}
