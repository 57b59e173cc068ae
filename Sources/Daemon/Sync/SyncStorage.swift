import Core

/// A target's files. It is trusted with nothing: it may lose, repeat, delay, cut or roll them back.
protocol SyncStorage: Sendable {
  func list() async throws -> Listing
  /// Returns `nil` if the file has gone.
  func read(_ file: TargetFile) async throws -> [UInt8]?
  /// The file gets its name only once it is whole, where the target allows that.
  func write(_ bytes: [UInt8], as name: String) async throws -> TargetFile
  /// Removes a file, if it is still there.
  func remove(_ name: String) async throws
}

/// What a target holds of Vigil's. Any other file there is left alone.
struct Listing: Sendable {
  /// Syncthing keeps this ending when it makes a `.sync-conflict-…` copy.
  private static let suffix: String = ".vigil"
  private static let draftSuffixes: [String] = [suffix + ".part", suffix + ".draft"]
  private static let randomBytesInName: Int = 12

  private(set) var files: [TargetFile] = []
  /// The names of uploads that have not been finished.
  private(set) var drafts: [String] = []
  /// Where the disk that holds a local folder is mounted.
  var mountPoint: String?

  /// No two machines ever write the same name, even if one is a copy of the other.
  static func newName() throws -> String {
    try SyncKey.randomText(bytes: randomBytesInName) + suffix
  }

  /// A hidden file is one that Syncthing or a file manager is still working on.
  static func isOfInterest(_ name: String) -> Bool {
    let isVigils = name.hasSuffix(suffix) || draftSuffixes.contains(where: name.hasSuffix)
    return isVigils && !name.hasPrefix(".") && !name.contains("/")
  }

  mutating func add(_ file: TargetFile) {
    guard Self.isOfInterest(file.name) else { return }
    if file.name.hasSuffix(Self.suffix) { files.append(file) } else { drafts.append(file.name) }
  }
}
