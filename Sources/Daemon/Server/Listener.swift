import CSystemd
import Core
import Glibc
import Host
import Posix

/// The listening socket: systemd's, or else one of the daemon's own.
final class Listener {
  let socket: Descriptor
  /// Set if the socket is the daemon's own, which it then removes.
  private let own: (path: String, lock: Descriptor)?
  /// Given up when descriptors run out, so that a client can still be accepted and told why.
  private var spare: Descriptor?

  init(path: String) throws {
    if try check("take systemd's socket", sd_listen_fds(1)) > 0 {
      (socket, own) = (Descriptor(SD_LISTEN_FDS_START), nil)
    } else {
      try Files.makeFolder(Files.folder(of: path))
      try Places.checkSocket(path)
      if Environment["VIGIL_SOCKET"] == nil { try Files.makePrivate(Files.folder(of: path)) }
      let taken = SystemError(
        message: "Another vigild, or systemd on its behalf, is already listening at \(path).")
      let lock = try Files.lock(path + ".lock") ?! taken
      if let status = try Files.status(path, followsLinks: false) {
        guard status.kind == .socket else {
          throw SystemError(message: "\(path) is not a socket. Move it away, or set VIGIL_SOCKET.")
        }
        guard try Self.isStale(path) else { throw taken }
        try Files.remove(path)
      }
      (socket, own) = (try Descriptor.listen(at: path), (path, lock))
    }
    try socket.makeNonblocking()
    spare = try Descriptor(path: "/dev/null")
  }

  func close() throws { try own.map { try Files.remove($0.path) } }

  /// The next client of this user, or `nil` when none waits. Others are told why and dropped.
  func accept(hasRoom: Bool) -> Descriptor? {
    do {
      guard let client = try socket.accept() else { return nil }
      guard try client.isOwnPeer() else {
        return refuse(
          client, Refusal(Refusal.Code(rawValue: "forbidden"), "This daemon serves another user."))
      }
      return hasRoom
        ? client
        : refuse(
          client,
          Refusal(
            .tooLarge, "The daemon already has its limit of \(Limit.connections) connections."))
    } catch let error as SystemError where error.code?.isOutOfDescriptors ?? false {
      spare = nil
      Log.failure(of: "clients") {
        _ = try socket.accept().flatMap {
          refuse(
            $0,
            Refusal(
              .tooLarge, "The daemon is out of file descriptors, and can take no more connections.")
          )
        }
        spare = try Descriptor(path: "/dev/null")
      }
    } catch {
      Log.write("clients", "\(error)")
    }
    return nil
  }

  private func refuse(_ client: Descriptor, _ refusal: Refusal) -> Descriptor? {
    Log.write("clients", refusal.message)
    // A client that has already gone needs no reason.
    _ = try? client.send(refusal.reply.line[...])
    return nil
  }

  private static func isStale(_ path: String) throws -> Bool {
    do {
      _ = try Descriptor.connect(to: path)
      return false
    } catch let error as SystemError where error.code == .connectionRefused {
      return true
    }
  }
}
