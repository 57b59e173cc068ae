import Core

/// A target's files as they are under one key.
struct SealedFolder: Sendable {
  enum Reading: Sendable {
    /// With its text, which is much smaller to keep.
    case contents(SyncFile, text: [UInt8])
    case refused(TargetFile.Fault)
    case gone
  }

  let storage: any SyncStorage
  let key: SyncKey
  let dependencies: Dependencies
  /// A simulation names files by its seed.
  var newName: @Sendable () throws -> String = Listing.newName

  func read(_ file: TargetFile) async throws -> Reading {
    guard file.size ?? 0 <= Limit.syncFile else { return .refused(.tooLarge) }
    guard let bytes = try await storage.read(file) else { return .gone }
    do {
      let text = try key.open(bytes)
      return .contents(try SyncFile(bytes: text), text: text)
    } catch {
      // What is whole under this key and still cannot be read was written by a later release.
      return .refused(error as? TargetFile.Fault ?? .newerFormat)
    }
  }

  func write(_ text: [UInt8]) async throws -> TargetFile {
    let bytes = try key.seal(text)
    guard bytes.count <= Limit.syncFile else {
      throw SyncProblem(
        "A sync file may be \(Limit.syncFile.asSize), and this store needs more.", needsUser: true)
    }
    // A round that has been called off writes nothing more.
    try Task.checkCancellation()
    return try await storage.write(bytes, as: newName())
  }
}
