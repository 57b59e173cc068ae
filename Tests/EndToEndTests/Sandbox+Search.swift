import Harness

extension Sandbox {
  /// The files of the store, backups included, that have a text anywhere in their bytes.
  func files(containing text: String) throws -> [String] {
    // grep exits with 1 when it finds nothing, and with 2 when a file goes while it searches.
    let search = "grep -rlF -- '\(text)' '\(data)' || [ $? = 1 ]"
    return try ((try? shell(search)) ?? shell(search)).lines
  }
}
