import Core
import Glibc

/// Files and folders by path. What is created here is private to the user.
package enum Files {
  /// The file's status, or `nil` if there is no such file.
  package static func status(_ path: String, followsLinks: Bool = true) throws -> stat? {
    var status = stat()
    let result = try attempt("look at \(path)", unless: ENOENT) {
      followsLinks ? stat(path, &status) : lstat(path, &status)
    }
    return result.map { _ in status }
  }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }
  package static func isExecutable(_ path: String) -> Bool {
    access(path, X_OK) == 0 && !exists(path + "/")
  }

  package static func read(_ path: String, limit: Int) throws -> [UInt8] {
    let file = try Descriptor(path: path)
    do {
      guard try status(path)?.st_size ?? 0 <= limit else {
        throw Refusal(.tooLarge, "It is larger than the limit of \(limit.asSize).")
      }
      return try file.readAll(limit: limit)
    } catch let error as SystemError {
      throw SystemError("read \(path)", code: error.code)
    }
  }

  /// Writes a whole file durably. A reader sees the old one or the new one, never a part.
  package static func write(_ bytes: [UInt8], to path: String) throws {
    let draft = path + ".part"
    let file = try Descriptor(path: draft, flags: O_WRONLY | O_CREAT | O_TRUNC)
    do { try file.write(bytes) } catch {
      try remove(draft)
      throw SystemError("write \(path)", code: error.code)
    }
    try publish(draft, as: path)
  }

  /// Writes to a place that the user named, which may be a link or a device.
  package static func overwrite(_ path: String, with bytes: [UInt8]) throws {
    try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC).write(bytes)
  }

  /// Syncs a file, renames it, and syncs its folder.
  package static func publish(_ draft: String, as path: String) throws {
    try Descriptor(path: draft).sync()
    try attempt("rename \(draft)") { rename(draft, path) }
    try Descriptor(path: folder(of: path)).sync()
  }

  package static func link(_ path: String, as other: String) throws {
    try attempt("keep \(path)") { Glibc.link(path, other) }
  }

  /// Removes a file, if there is one.
  package static func remove(_ path: String) throws {
    try attempt("remove \(path)", unless: ENOENT) { unlink(path) }
  }

  package static func makeFolder(_ path: String) throws {
    guard !exists(path) else { return }
    try makeFolder(folder(of: path))
    try attempt("create \(path)", unless: EEXIST) { mkdir(path, 0o700) }
    try Descriptor(path: folder(of: path)).sync()
  }

  /// Takes away what others may do with a file or folder, if there is one.
  package static func makePrivate(_ path: String) throws {
    guard let mode = try status(path)?.st_mode, mode & 0o077 != 0 else { return }
    try attempt("make \(path) private") { chmod(path, mode & 0o700) }
  }

  /// The names in a folder, sorted, or none if there is no such folder.
  package static func list(_ path: String) throws -> [String] {
    guard let folder = opendir(path) else {
      if errno == ENOENT || errno == ENOTDIR { return [] }
      throw SystemError("list \(path)", code: errno)
    }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder), let offset = MemoryLayout<dirent>.offset(of: \.d_name) {
      names.append(
        String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted()
  }

  package static func folder(of path: String) -> String {
    path.utf8.lastIndex(of: .ascii("/")).map {
      String(decoding: path.utf8[..<$0], as: UTF8.self).nonEmpty ?? "/"
    }
      ?? "."
  }

  /// Takes an exclusive lock for as long as the result is kept, or returns `nil` if another process holds it.
  package static func lock(_ path: String) throws -> Descriptor? {
    let file = try Descriptor(path: path, flags: O_RDONLY | O_CREAT)
    return try attempt("lock \(path)", unless: EWOULDBLOCK) {
      flock(file.number, LOCK_EX | LOCK_NB)
    }.map { _ in file }
  }
}
