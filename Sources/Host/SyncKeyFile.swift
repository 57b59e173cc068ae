import Core
import Posix

/// Where sync's keys are: each in a file of its own, which holds the join code.
package enum SyncKeyFile {
  private static let suffix: String = ".key"

  /// The folder for the keys, within the data folder.
  package static func folder(in dataFolder: String) -> String {
    dataFolder + "/sync"
  }

  package static func path(of name: String, in folder: String) -> String {
    folder + "/" + name + suffix
  }

  /// Those that were made later come later.
  package static func names(in folder: String) throws -> [String] {
    let files = try Files.list(folder).filter { $0.hasSuffix(suffix) }
    return files.map { String($0.dropLast(suffix.count)) }.sorted()
  }
}
