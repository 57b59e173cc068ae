extension Int {
  /// This many times 1,024 bytes.
  package var kibibytes: Int { self * 1024 }
  /// This many times 1,024 kibibytes.
  package var mebibytes: Int { kibibytes * 1024 }

  /// A number of bytes, as in "16 MiB" or "64 KiB".
  package var asSize: String {
    self >= 1.mebibytes ? "\(self / 1.mebibytes) MiB" : "\(self / 1.kibibytes) KiB"
  }
}
