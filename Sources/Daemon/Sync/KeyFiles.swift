import Core
import Host
import Posix

/// Keys, each in a private file of its own that holds its code.
///
/// So the key is in no database, backup, export or state.
struct KeyFiles: Sendable {
  let folder: String

  func key(named name: String) throws -> SyncKey {
    do {
      return try read(name)
    } catch {
      let reason = error is SystemError ? "\(error)" : "\(path(for: name)) is damaged."
      throw SyncProblem(
        "The key cannot be read. \(reason)", needsUser: true,
        hints: [
          .action("sync.join", "goes on with the code from another machine"),
          .action("sync.rekey", "makes a new key, if none has it"),
        ])
    }
  }

  /// Like ``key(named:)``, with no advice in its error.
  func read(_ name: String) throws -> SyncKey {
    let bytes = try Files.read(path(for: name), limit: 4.kibibytes)
    return try SyncKey(code: String(decoding: bytes, as: UTF8.self))
  }

  /// The key for a new group. A launch that comes upon an unfinished setup goes on with the same.
  func newKey(named name: String) throws -> SyncKey {
    if !Files.exists(path(for: name)) { try store(.random(), as: name) }
    return try key(named: name)
  }

  func store(_ key: SyncKey, as name: String) throws {
    try Files.makeFolder(folder)
    try Files.write(Array(key.code.utf8) + [.newline], to: path(for: name))
  }

  /// Refuses a target with which the keys, and the store beside them, would be carried off.
  func checkThatTheyLieOutside(_ target: SyncTarget) throws {
    guard case .folder(let path) = target, Files.exists(path) else { return }
    guard try Files.isWithin(folder, folder: path) else { return }
    throw SyncProblem(
      """
      \(path) holds Vigil's key, which must stay on this machine. Give sync a folder of its own, \
      such as ~/Sync/vigil.
      """)
  }

  /// The names of the keys that are there.
  func names() throws -> [String] {
    try SyncKeyFile.names(in: folder)
  }

  func removeKey(named name: String) throws {
    try Files.remove(path(for: name))
  }

  /// The answer to the `sync.code` query.
  func code(in state: State) throws -> JoinCode {
    do {
      return JoinCode(code: try key(named: state.activeLink().key).code)
    } catch let problem as SyncProblem {
      throw Refusal(.storage, problem.description).suggesting(problem.hints)
    }
  }

  /// Stores the key from a request, and returns the name that it has been given.
  func storeKey(withCode code: String) throws -> String {
    let key = try SyncKey(code: code)
    var stamp = Stamp.now()
    let name = stamp.nextID()
    do {
      try store(key, as: name)
    } catch {
      throw Refusal(.storage, "The key cannot be kept: \(error)")
    }
    return name
  }

  func path(for name: String) -> String {
    SyncKeyFile.path(of: name, in: folder)
  }
}
