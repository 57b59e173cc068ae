import Core
import Glibc

package enum Environment {
  /// A variable that is set and not empty.
  package static subscript(name: String) -> String? {
    getenv(name).flatMap { String(cString: $0).nonEmpty }
  }

  package static var all: [String] {
    sequence(first: environ) { $0 + 1 }.prefix { $0.pointee != nil }.compactMap {
      $0.pointee.map { String(cString: $0) }
    }
  }
}

/// Where Vigil keeps its files.
package enum Places {
  package static var data: String { folder("XDG_DATA_HOME", or: ".local/share") }
  package static var configuration: String { folder("XDG_CONFIG_HOME", or: ".config") }
  package static var configurationFile: String { configuration + "/config.ini" }
  package static var hooks: String { configuration + "/hooks" }
  package static var socket: String { Environment["VIGIL_SOCKET"] ?? socketFolder + "/socket" }

  /// Read from the file, since a static program cannot load the C library's name service.
  package static var home: String {
    if let home = Environment["HOME"] { return home }
    let users = String(
      decoding: (try? Files.read("/etc/passwd", limit: 1 << 24)) ?? [], as: UTF8.self
    ).lines
    let entries = users.map { $0.split(separator: ":", omittingEmptySubsequences: false) }
    return entries.first { $0.count > 5 && $0[2] == String(getuid()) }.map { String($0[5]) } ?? "/"
  }

  /// Refuses a socket folder in `/tmp` that someone else could have made or can enter.
  package static func checkSocketFolder(of socket: String) throws {
    guard Files.folder(of: socket) == fallback,
      let status = try Files.status(fallback, followsLinks: false)
    else {
      return
    }
    guard status.st_uid == getuid(), status.st_mode & S_IFMT == S_IFDIR, status.st_mode & 0o077 == 0
    else {
      throw SystemError(
        message:
          "\(fallback) is not a private folder of this user. Remove it, or set XDG_RUNTIME_DIR or VIGIL_SOCKET."
      )
    }
  }

  private static var fallback: String { "/tmp/vigil-\(getuid())" }

  private static var socketFolder: String {
    if let runtime = absolute("XDG_RUNTIME_DIR") { return runtime + "/vigil" }
    return Files.exists("/run/user/\(getuid())") ? "/run/user/\(getuid())/vigil" : fallback
  }

  private static func folder(_ variable: String, or standard: String) -> String {
    (absolute(variable) ?? home + "/" + standard) + "/vigil"
  }

  /// The XDG specification has relative paths ignored.
  private static func absolute(_ variable: String) -> String? {
    Environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
  }
}

extension Configuration {
  /// Reads the user's file. A missing one gives the defaults, and an unreadable one a problem.
  package static func load() -> Configuration {
    do {
      guard try Files.status(Places.configurationFile) != nil else { return Configuration() }
      return Configuration(try String(file: Files.read(Places.configurationFile, limit: 1 << 20)))
    } catch {
      var configuration = Configuration()
      configuration.problems = ["\(error)"]
      return configuration
    }
  }
}
