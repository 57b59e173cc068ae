import Core
import Host
import Posix

/// The listening socket: systemd's, or else one of the daemon's own.
final class Listener {
  /// A socket file that the daemon made, and the lock that keeps other daemons from it.
  private struct OwnFile {
    let path: String
    let lock: Descriptor
  }

  let socket: Descriptor
  private let ownFile: OwnFile?
  /// Given up when descriptors run out, so that a client can still be accepted and told why.
  private var spare: Descriptor?

  /// `path` is where to listen if systemd has passed no socket.
  init(path: String) throws {
    if let passed = try Systemd.takeSocket() {
      socket = passed
      ownFile = nil
    } else {
      ownFile = OwnFile(path: path, lock: try Self.claim(path))
      socket = try Descriptor.listen(at: path)
    }
    try socket.makeNonblocking()
    spare = try Self.openSpare()
  }

  /// Removes the socket's file, unless it is systemd's.
  func close() throws {
    if let ownFile { try Files.remove(ownFile.path) }
  }

  /// The next client, or `nil` if none waits or if the one that did was told why it is not served.
  func accept(hasRoom: Bool) -> Descriptor? {
    do {
      guard let client = try socket.accept() else { return nil }
      if try !client.isOwnPeer() {
        turnAway(client, Refusal(.forbidden, "This daemon serves another user."))
      } else if !hasRoom {
        let message = "The daemon already has its limit of \(Limit.connections) connections."
        turnAway(client, Refusal(.tooLarge, message))
      } else {
        return client
      }
    } catch let error as SystemError where error.code?.isOutOfDescriptors ?? false {
      Log.failure(of: .clients, turnAwayWithSpare)
    } catch {
      Log.write(.clients, "\(error)")
    }
    return nil
  }

  private func turnAwayWithSpare() throws {
    spare = nil
    if let client = try socket.accept() {
      let message = "The daemon is out of file descriptors, and can take no more connections."
      turnAway(client, Refusal(.tooLarge, message))
    }
    spare = try Self.openSpare()
  }

  private func turnAway(_ client: Descriptor, _ refusal: Refusal) {
    Log.write(.clients, refusal.message)
    // A client that has already gone needs no reason.
    _ = try? client.send(refusal.reply.line[...])
  }

  private static func openSpare() throws -> Descriptor {
    try Descriptor(path: "/dev/null")
  }

  /// Makes `path` free for a new socket, and returns the lock that keeps it this daemon's.
  private static func claim(_ path: String) throws -> Descriptor {
    let folder = Files.folder(of: path)
    try Files.makeFolder(folder)
    try Places.checkSocket(path)
    // A folder that the user chose may be meant for more than Vigil.
    if Environment["VIGIL_SOCKET"] == nil { try Files.makePrivate(folder) }

    let taken = SystemError(
      message: "Another vigild, or systemd on its behalf, is already listening at \(path).")
    guard let lock = try Files.lock(path + ".lock") else { throw taken }
    guard let status = try Files.status(path, followsLinks: false) else { return lock }
    guard status.kind == .socket else {
      throw SystemError(message: "\(path) is not a socket. Move it away, or set VIGIL_SOCKET.")
    }
    guard try isLeftOver(path) else { throw taken }
    try Files.remove(path)
    return lock
  }

  /// Whether nobody listens at a socket's file any more.
  private static func isLeftOver(_ path: String) throws -> Bool {
    do {
      _ = try Descriptor.connect(to: path)
      return false
    } catch let error as SystemError where error.code == .connectionRefused {
      return true
    }
  }
}
