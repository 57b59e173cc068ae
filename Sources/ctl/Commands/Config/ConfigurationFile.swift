import Core
import Host
import Posix

/// The user's `config.ini`, which need not exist yet.
struct ConfigurationFile {
  let path: String = Places.configurationFile

  func read() throws -> ConfigurationText {
    ConfigurationText(try Configuration.text(at: path))
  }

  /// Changes the file in one step, and returns what it held before and after.
  func update(
    _ edit: (inout ConfigurationText) throws -> Void
  ) throws -> (old: ConfigurationText, new: ConfigurationText) {
    let folder = Files.folder(of: path)
    try Files.makeFolder(folder)
    // Two commands at once would otherwise each write the file without the other's change.
    return try Files.whileLocking(folder: folder) {
      let old = try read()
      var new = old
      try edit(&new)
      try protect(ifItIsToHold: new)
      if !new.text.isSame(as: old.text) { try Files.rewrite(path, with: Array(new.text.utf8)) }
      return (old, new)
    }
  }

  /// Keeps other users out of a file with a secret, and says so if they were not.
  func protect(ifItIsToHold text: ConfigurationText) throws {
    guard text.holdsSecret, try Files.makePrivate(path) else { return }
    Terminal.warn("\(path) holds a secret, so only you can read it from now on.")
  }

  func createIfMissing(holding text: String) throws {
    guard try Files.status(path, followsLinks: false) == nil else { return }
    try Files.makeFolder(Files.folder(of: path))
    try Files.write(Array(text.utf8), to: path)
  }

  /// Tells the user of each faulty line, and says whether there is none.
  @discardableResult
  func warnOfMistakes() -> Bool {
    let problems = Configuration.load(from: path).problems
    guard !problems.isEmpty else { return true }
    let lines = problems.map { "\(path), \($0)".sanitized }
    let consequence = "Until that is fixed, a running daemon keeps its last good settings."
    Terminal.warn((lines + [consequence]).joined(separator: "\n"))
    return false
  }
}
