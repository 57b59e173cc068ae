import Basics
internal import CLinux
internal import Glibc

/// Files and folders by path. What is created here is private to the user.
package enum Files {
  // MARK: Looking

  /// The file's status, or `nil` if there is no such file.
  package static func status(_ path: String, followsLinks: Bool = true) throws -> FileStatus? {
    var status = stat()
    let result = try attempt("look at \(path)", unless: ENOENT) {
      followsLinks ? stat(path, &status) : lstat(path, &status)
    }
    return result == nil ? nil : FileStatus(status)
  }

  package static func exists(_ path: String) -> Bool {
    access(path, F_OK) == 0
  }

  /// Whether it is a program that this user may run. A folder is not.
  package static func isExecutable(_ path: String) -> Bool {
    let isFolder = exists(path + "/")
    return !isFolder && access(path, X_OK) == 0
  }

  /// The names in a folder, sorted, or none if there is no such folder.
  package static func list(_ path: String) throws -> [String] {
    guard let folder = opendir(path) else {
      let code = errno
      if code == ENOENT || code == ENOTDIR { return [] }
      throw SystemError("list \(path)", code: ErrorNumber(rawValue: code))
    }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder) {
      let name = name(of: entry)
      if name != ".", name != ".." { names.append(name) }
    }
    return names.sorted()
  }

  /// Where a symbolic link points, as it is written there.
  package static func target(ofLink path: String) throws -> String {
    var buffer = [UInt8](repeating: 0, count: Int(PATH_MAX))
    let count = try attempt("follow \(path)") { readlink(path, &buffer, buffer.count) }
    return String(decoding: buffer[..<count], as: UTF8.self)
  }

  /// The whole path to something that exists, with no link in it.
  package static func realPath(_ path: String) throws -> String {
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    try attempt("follow \(path)") { realpath(path, &buffer) == nil ? -1 : 0 }
    let bytes = buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:))
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Whether a path is a folder or lies below it, once links are followed. Both must exist.
  package static func isWithin(_ path: String, folder: String) throws -> Bool {
    let names = try realPath(path).split(separator: "/")
    return try names.starts(with: realPath(folder).split(separator: "/"))
  }

  /// The path without its last part.
  package static func folder(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: .ascii("/")) else { return "." }
    let folder = String(decoding: path.utf8[..<slash], as: UTF8.self)
    return folder.isEmpty ? "/" : folder
  }

  // MARK: Reading and writing

  /// Reads a whole file. One of more than `limit` bytes is refused before it is read.
  package static func read(_ path: String, limit: Int) throws -> [UInt8] {
    let file = try Descriptor(path: path)
    do {
      let size = try status(path)?.size ?? 0
      guard size <= limit else { throw Refusal.larger(than: limit) }
      // A list that grows by doubling would take up to three times the file's size.
      var bytes: [UInt8] = []
      bytes.reserveCapacity(size)
      return try file.readAll(limit: limit, after: consume bytes)
    } catch let error as SystemError {
      throw error.describing("read \(path)")
    }
  }

  /// Writes a whole file durably. A reader sees the old one or the new one, never a part.
  package static func write(_ bytes: [UInt8], to path: String) throws {
    let draft = path + ".part"
    let file = try Descriptor(path: draft, mode: .overwrite)
    do {
      try file.write(bytes)
    } catch {
      try remove(draft)
      throw error.describing("write \(path)")
    }
    try publish(draft, as: path)
  }

  /// Like `write`, for a file that the user keeps: its permissions stay, and so does a link to it.
  package static func rewrite(_ path: String, with bytes: [UInt8]) throws {
    guard let old = try status(path) else { return try overwrite(path, with: bytes) }
    let target = try realPath(path)
    try attempt("write \(target)") { access(target, W_OK) }
    try write(bytes, to: target)
    try attempt("keep the permissions of \(target)") { chmod(target, old.mode & Permissions.ofAll) }
  }

  /// Writes to a place that the user named, which may be a link or a device.
  package static func overwrite(_ path: String, with bytes: [UInt8]) throws {
    try Descriptor(path: path, mode: .overwrite).write(bytes)
  }

  // MARK: Arranging

  /// Gives a finished file its real name, so that both the file and the name survive a crash.
  package static func publish(_ draft: String, as path: String) throws {
    try Descriptor(path: draft).sync()
    try attempt("rename \(draft)") { rename(draft, path) }
    try Descriptor(path: folder(of: path)).sync()
  }

  /// Gives a file a second name.
  package static func link(_ path: String, as other: String) throws {
    try attempt("keep \(path)") { Glibc.link(path, other) }
  }

  /// Removes a file, if there is one.
  package static func remove(_ path: String) throws {
    try attempt("remove \(path)", unless: ENOENT) { unlink(path) }
  }

  /// Makes a folder durably, and any missing ones above it.
  package static func makeFolder(_ path: String) throws {
    guard !exists(path) else { return }
    let parent = folder(of: path)
    try makeFolder(parent)
    try attempt("create \(path)", unless: EEXIST) { mkdir(path, Permissions.ofOwner) }
    try Descriptor(path: parent).sync()
  }

  /// Lets everyone read a file, or list and enter a folder.
  package static func makeReadableToAll(_ path: String) throws {
    let mode: mode_t = try status(path)?.kind == .folder ? 0o755 : 0o644
    try attempt("set the permissions of \(path)") { chmod(path, mode) }
  }

  /// Takes away what others may do with a file or folder, and says whether there was anything.
  @discardableResult
  package static func makePrivate(_ path: String) throws -> Bool {
    guard let status = try status(path), !status.isPrivate else { return false }
    try attempt("make \(path) private") { chmod(path, status.mode & Permissions.ofOwner) }
    return true
  }

  /// Takes an exclusive lock, which lasts for as long as the result is kept.
  ///
  /// - Returns: `nil` if another process holds the lock.
  package static func lock(_ path: String) throws -> Descriptor? {
    let file = try Descriptor(path: path, mode: .readOrCreate)
    let result = try attempt("lock \(path)", unless: EWOULDBLOCK) {
      flock(file.number, LOCK_EX | LOCK_NB)
    }
    return result == nil ? nil : file
  }

  /// Runs `body` once no other process holds this lock on a folder.
  package static func whileLocking<Value>(folder: String, _ body: () throws -> Value) throws
    -> Value
  {
    let lock = try Descriptor(path: folder)
    try attempt("lock \(folder)") { flock(lock.number, LOCK_EX) }
    return try withExtendedLifetime(lock, body)
  }

  /// Reads the name in place: an entry may end before the 256 bytes that its type declares.
  private static func name(of entry: UnsafeMutablePointer<dirent>) -> String {
    guard let name = entry.pointer(to: \.d_name.0) else { return "" }
    return String(cString: name)
  }
}
