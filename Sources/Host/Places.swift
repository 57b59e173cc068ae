import Core
import Posix

/// Where Vigil keeps its files, following the XDG base directory specification.
package enum Places {
  /// The folder of the database and its backups.
  package static var data: String { folder("XDG_DATA_HOME", orInHome: ".local/share") }
  /// The folder for texts that `ctl` has not been able to send, and those being typed in the app.
  package static var drafts: String { data + "/drafts" }
  package static var configuration: String { folder("XDG_CONFIG_HOME", orInHome: ".config") }
  package static var configurationFile: String { configurationFile(in: configuration) }
  package static var hooks: String { hooks(in: configuration) }
  package static var socket: String { Environment["VIGIL_SOCKET"] ?? socketFolder + "/socket" }
  /// Where the app's server tells its address. Each daemon has a server of its own.
  package static var appSocket: String { socket + ".app" }

  package static var home: String { Environment["HOME"] ?? Account.current?.home ?? "/" }

  package static func configurationFile(in folder: String) -> String { folder + "/config.ini" }
  package static func hooks(in folder: String) -> String { folder + "/hooks" }

  /// A path as it is written in `config.ini`. A relative one begins at that file's folder.
  package static func path(inConfiguration written: String) -> String {
    if let inHome = written.after("~/") { return home + "/" + inHome }
    return written.hasPrefix("/") ? written : configuration + "/" + written
  }

  /// The folder above this program's, under which Vigil's other files are installed.
  private static var prefix: String {
    get throws { try Files.folder(of: programFolder) }
  }

  /// The folder of the app's pages, which get published.
  ///
  /// It is not in `share/vigil`: under `~/.local` that is the data folder, with the user's keys.
  package static var appFiles: String {
    get throws { try prefix + "/share/vigil-app" }
  }

  /// Another of Vigil's programs, which need not be on the `PATH`.
  package static func program(_ name: String) throws -> String {
    try programFolder + "/" + name
  }

  private static var programFolder: String {
    get throws { try Files.folder(of: Files.target(ofLink: "/proc/self/exe")) }
  }

  /// Vigil's icon, if it is installed beside this program.
  ///
  /// Its name would not do, since most notification servers look for icons in /usr/share only.
  package static var icon: String? {
    // Without /proc a notification does as well with another icon.
    guard let prefix = try? prefix else { return nil }
    let path = prefix + "/share/icons/hicolor/scalable/apps/vigil.svg"
    return Files.exists(path) ? path : nil
  }

  /// Refuses a socket's path that cannot work, or whose folder cannot be trusted.
  package static func checkSocket(_ path: String) throws {
    let limit = Descriptor.socketPathLimit
    guard path.utf8.count <= limit else {
      throw SystemError(
        message: """
          The socket's path, \(path), is longer than the \(limit) bytes that Linux allows. \
          Set VIGIL_SOCKET to a shorter one.
          """)
    }
    // Anyone can make a folder in /tmp, so someone else may have made this one first.
    guard Files.folder(of: path) == temporaryFolder,
      let status = try Files.status(temporaryFolder, followsLinks: false)
    else { return }
    guard status.kind == .folder, status.isOwn, status.isPrivate else {
      throw SystemError(
        message: """
          \(temporaryFolder) is not a private folder of this user. \
          Remove it, or set XDG_RUNTIME_DIR or VIGIL_SOCKET.
          """)
    }
  }

  /// For the socket, where the user has no runtime folder.
  private static var temporaryFolder: String { "/tmp/vigil-\(CurrentProcess.userID)" }

  private static var socketFolder: String {
    if let runtime = absolutePath(in: "XDG_RUNTIME_DIR") { return runtime + "/vigil" }
    // cron and some ways of logging in leave the variable unset although the folder is there.
    let usual = "/run/user/\(CurrentProcess.userID)"
    return Files.exists(usual) ? usual + "/vigil" : temporaryFolder
  }

  private static func folder(_ variable: String, orInHome standard: String) -> String {
    let base = absolutePath(in: variable) ?? home + "/" + standard
    return base + "/vigil"
  }

  /// The specification has relative paths ignored.
  private static func absolutePath(in variable: String) -> String? {
    guard let path = Environment[variable], path.hasPrefix("/") else { return nil }
    return path
  }
}
