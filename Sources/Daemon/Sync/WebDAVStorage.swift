import Core

/// A folder on a WebDAV server.
struct WebDAVStorage: SyncStorage {
  let folder: WebDAV

  func list() async throws -> Listing {
    var listing = Listing()
    for file in try await folder.list() {
      listing.add(TargetFile(name: file.name, size: file.size))
    }
    return listing
  }

  func read(_ file: TargetFile) async throws -> [UInt8]? {
    try await folder.downloadIfThere(file.name, ofSize: file.size, limit: Limit.syncFile)
  }

  func write(_ bytes: [UInt8], as name: String) async throws -> TargetFile {
    try await folder.upload(bytes, as: name, type: "application/octet-stream")
    return TargetFile(name: name, size: bytes.count)
  }

  func remove(_ name: String) async throws {
    try await folder.delete(name)
  }
}
