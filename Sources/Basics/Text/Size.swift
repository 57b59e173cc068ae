/// Numbers of bytes.
extension Int {
  /// This many times 1,024 bytes.
  package var kibibytes: Int { self * 1024 }
  /// This many times 1,024 kibibytes.
  package var mebibytes: Int { kibibytes * 1024 }

  /// A number of bytes, as in "16 MiB" or "64 KiB".
  package var asSize: String {
    self >= 1.mebibytes ? "\(self / 1.mebibytes) MiB" : "\(self / 1.kibibytes) KiB"
  }

  /// A file's size, rounded up, as in "12 kB".
  package var asKilobytes: String { "\((self + 999) / 1000) kB" }
}

extension String {
  /// The most bytes that one text may have.
  package static let sizeLimit: Int = 256.kibibytes

  /// Refuses a text that is longer than ``sizeLimit``.
  package func checkSize() throws {
    let limit = String.sizeLimit
    guard utf8.count > limit else { return }
    throw Refusal(
      .tooLarge,
      "One text may be \(limit.asSize) (\(limit) bytes); this one is \(utf8.count) bytes.")
  }
}
