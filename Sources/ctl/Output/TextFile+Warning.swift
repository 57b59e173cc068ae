import Core
import Host

extension TextFile {
  /// Tells the user if the text was read as Windows-1252. `source` is what the message calls it.
  ///
  /// That encoding is a guess, and a wrong one shows only as odd letters in what is stored.
  func warnIfGuessed(_ source: String) {
    guard encoding == .windows1252 else { return }
    Terminal.clearProgress()
    Terminal.warn("\(source) is not UTF-8, so it was read as Windows-1252.")
  }
}
