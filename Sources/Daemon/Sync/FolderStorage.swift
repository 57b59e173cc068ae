import Core
import Posix

/// A local folder, which Syncthing, rclone or a USB stick carries to the other machines.
///
/// Every call has a thread of its own, since a folder on a network can hang.
struct FolderStorage: SyncStorage {
  let path: String
  /// Where the folder's disk was mounted when it was last used.
  let mountPoint: String?

  func list() async throws -> Listing {
    try await Thread.run {
      var listing = try listAsItIs()
      // Files are proof enough that this is the target, wherever it now lies.
      if listing.files.isEmpty { try checkThatDiskIsThere() }
      listing.mountPoint = try Mount(holding: path).point
      return listing
    }
  }

  func read(_ file: TargetFile) async throws -> [UInt8]? {
    try await Thread.run {
      do {
        return try Files.read(path(of: file.name), limit: Limit.syncFile)
      } catch is SystemError where !Files.exists(path(of: file.name)) {
        return nil
      }
    }
  }

  func write(_ bytes: [UInt8], as name: String) async throws -> TargetFile {
    try await Thread.run {
      let fileCount = try listAsItIs().files.count
      if fileCount == 0 { try checkThatDiskIsThere() }
      try Files.makeFolder(path)
      try Spacers(in: path).outnumber(fileCount + 1)
      try Files.write(bytes, to: path(of: name))
      return try file(named: name) ?? TargetFile(name: name, size: bytes.count)
    }
  }

  func remove(_ name: String) async throws {
    try await Thread.run { try Files.remove(path(of: name)) }
  }

  private func listAsItIs() throws -> Listing {
    if let status = try Files.status(path), status.kind != .folder {
      throw SyncProblem("\(path) is not a folder.", needsUser: true)
    }
    var listing = Listing()
    for name in try Files.list(path) where Listing.isOfInterest(name) {
      if let file = try file(named: name) { listing.add(file) }
    }
    return listing
  }

  /// Reading anything but a regular file, such as a pipe, could block for good.
  private func file(named name: String) throws -> TargetFile? {
    guard let status = try Files.status(path(of: name), followsLinks: false), status.isRegular
    else { return nil }
    // A file's time can be anything, and the store takes only numbers that JSON carries exactly.
    let modified = status.modified.milliseconds % (1 << 48)
    return TargetFile(name: name, size: status.size, modified: modified)
  }

  /// An empty folder is filled again, but not where it only stands in for a disk that is away.
  private func checkThatDiskIsThere() throws {
    guard let mountPoint else { return }
    guard try mountPoint == "/" || Mount.all().contains(where: { $0.point == mountPoint }) else {
      throw SyncProblem("Nothing is mounted at \(mountPoint), where the folder's disk was.")
    }
    let parent = Files.folder(of: path)
    guard Files.exists(parent) else { throw SyncProblem("The folder \(parent) is not there.") }
  }

  private func path(of name: String) -> String {
    path + "/" + name
  }
}
