internal import CSystemd
import Posix

/// What the daemon and its service manager tell each other. Without systemd, none of it matters.
package enum Systemd {
  package enum Status: String {
    case ready = "READY=1"
    case stopping = "STOPPING=1"
  }

  package static func notify(_ status: Status) {
    let clearsEnvironment: Int32 = 0
    let result = sd_notify(clearsEnvironment, status.rawValue)
    Log.failure(of: .loop) { try check("notify systemd", result) }
  }

  /// The listening socket that systemd has passed to this process, if it has passed one.
  package static func takeSocket() throws -> Descriptor? {
    let clearsEnvironment: Int32 = 1
    let count = try check("take systemd's socket", sd_listen_fds(clearsEnvironment))
    return count > 0 ? Descriptor(SD_LISTEN_FDS_START) : nil
  }

  /// Throws if a function of libsystemd has returned a negative error number.
  @discardableResult
  static func check(_ activity: @autoclosure () -> String, _ result: Int32) throws -> Int32 {
    guard result >= 0 else { throw SystemError(activity(), code: ErrorNumber(rawValue: -result)) }
    return result
  }
}
