import Harness
import Posix

/// A real WebDAV server on loopback. It serves the folder `dav` in a sandbox of its own.
struct WebDAVServer {
  enum Kind: CaseIterable {
    case apache
    case apacheWithDigest
    case rclone
  }

  /// It has both characters that begin a comment in an INI file.
  static let password = "p;#w"

  private let host: Sandbox
  private let address: String
  private let process: Child

  /// `protection` is the part of Apache's configuration that says what needs a login.
  init(_ kind: Kind, protection: String = "Require valid-user") throws {
    host = try Sandbox(starts: false)
    address = "127.0.0.1:\(try WebServer.freePort())"
    // Apache gives up root, so others have to be able to use these.
    try host.shell(
      """
      mkdir -m 777 dav locks
      chmod 755 .
      htpasswd -bc users me '\(Self.password)'
      echo "me:dav:$(printf %s 'me:dav:\(Self.password)' | md5sum | cut -c -32)" >digests
      chmod 644 users digests
      """)
    switch kind {
    case .apache, .apacheWithDigest:
      let config = Self.apacheConfig(kind, address: address, protection: protection)
      try host.write(config, to: "apache.conf")
      process = try host.spawn(["apache2", "-d", host.root, "-f", "apache.conf", "-DFOREGROUND"])
    case .rclone:
      process = try host.spawn([
        "rclone", "serve", "webdav", "dav", "--addr", address,
        "--user", "me", "--pass", Self.password,
      ])
    }
    try eventually { try host.run(["curl", "-s", address]).hasExited }
  }

  /// The address of a folder that is two deep. Neither folder is there at first.
  var url: String { "http://\(address)/my/vigil/" }
  /// Where that folder's files lie.
  var folder: String { host.root + "/dav/my/vigil" }

  /// A machine that keeps its copies in that folder.
  func newMachine(settings: String = "") throws -> Sandbox {
    try Sandbox(
      config: """
        [cloud]
        url = \(url)
        user = me
        password = \(Self.password)
        \(settings)
        """)
  }

  /// The first word of each request's `Authorization` header so far, or "-". Only Apache tells.
  func loginSchemes() throws -> Set<String> {
    Set(try host.read("logins").lines.compactMap(\.words.first))
  }

  /// The method and the status of each request so far. Only Apache tells.
  func requests() throws -> [String] {
    try host.read("requests").lines.dropLast()
  }

  /// How many files Nextcloud would have moved to its trash. Only Apache tells.
  func trashCount() throws -> Int {
    try host.read("trash").lines.count { $0 == "DELETE 204 -" }
  }

  /// The names of the files that have a text anywhere in their bytes.
  func copies(containing text: String) throws -> [String] {
    try host.shell("grep -rlF -- '\(text)' dav || [ $? = 1 ]").lines
  }

  func copies() throws -> [String] {
    try Files.list(folder)
  }

  /// Runs a script in the folder of the copies.
  func changeCopies(_ script: String) throws {
    try host.shell("cd dav/my/vigil; \(script)")
  }

  /// Overwrites the first byte of the largest copy, so that it cannot be read.
  func spoilLargestCopy() throws {
    let largestFirst = try host.shell("ls -S dav/my/vigil/*").lines
    try host.shell("printf x | dd of=\(largestFirst[0]) conv=notrunc")
  }

  /// It refuses the names that Nextcloud refuses, and as that does.
  private static func apacheConfig(_ kind: Kind, address: String, protection: String) -> String {
    let modules = [
      "mpm_event", "dav", "dav_fs", "auth_basic", "authn_core", "authn_file", "authz_core",
      "authz_user", "auth_digest", "alias",
    ]
    let loading = modules.map { name in
      "LoadModule \(name)_module /usr/lib/apache2/modules/mod_\(name).so"
    }
    return """
      \(loading.joined(separator: "\n"))
      ServerName localhost
      Listen \(address)
      PidFile pid
      ErrorLog errors
      User nobody
      Group nogroup
      CustomLog logins %{Authorization}i
      CustomLog requests "%m %>s"
      CustomLog trash "%m %>s %{X-NC-Skip-Trashbin}i"
      DefaultRuntimeDir locks
      RedirectMatch 400 \\.(file)?part$
      DocumentRoot dav
      DavLockDB locks/db
      <Location />
        Dav On
        AuthType \(kind == .apacheWithDigest ? "Digest" : "Basic")
        AuthName dav
        AuthUserFile \(kind == .apacheWithDigest ? "digests" : "users")
        \(protection)
      </Location>
      """
  }
}
