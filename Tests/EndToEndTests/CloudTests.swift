import Core
import Glibc
import Harness
import Posix
import Testing

struct CloudTests {
  /// Starts a real WebDAV server on the folder `dav`, and returns the configuration for it.
  private func serve(_ kind: String, in host: Sandbox) throws -> (Child, String) {
    let address = "127.0.0.1:\(try WebServer.freePort())"
    try host.shell(
      "mkdir -m 777 dav locks; chmod 755 .; htpasswd -bc users me 'p;#w'; chmod 644 users")
    let modules = [
      "mpm_event", "dav", "dav_fs", "auth_basic", "authn_core", "authn_file", "authz_core",
      "authz_user",
    ]
    let apache =
      modules.map { "LoadModule \($0)_module /usr/lib/apache2/modules/mod_\($0).so" } + [
        "ServerName localhost", "Listen \(address)", "PidFile pid", "ErrorLog errors",
        "User nobody", "Group nogroup",
        "DocumentRoot dav",
        "DavLockDB locks/db", "<Location />", "Dav On", "AuthType Basic", "AuthName dav",
        "AuthUserFile users",
        "Require valid-user", "</Location>",
      ]
    try host.write(apache.joined(separator: "\n"), to: "apache.conf")
    let server = try host.spawn(
      kind == "apache"
        ? ["apache2", "-d", host.root, "-f", "apache.conf", "-DFOREGROUND"]
        : ["rclone", "serve", "webdav", "dav", "--addr", address, "--user", "me", "--pass", "p;#w"])
    try eventually { try host.run(["curl", "-s", address]).hasExited }
    return (server, "[cloud]\nurl = http://\(address)/my/vigil/\nuser = me\npassword = p;#w\n")
  }

  @Test(arguments: ["apache", "rclone"]) func aNewMachineRestoresAndNeverOverwrites(kind: String)
    throws
  {
    let host = try Sandbox(starts: false)
    let (server, config) = try serve(kind, in: host)
    let (old, new) = try (Sandbox(config: config), Sandbox(config: config))
    try Workload.fill(old, fasts: 20, todos: 5, entries: 5)
    for round in 1...5 {
      try old.send(["action": "todo.add", "text": "\(round)"])
      try old.ctl("cloud", "store")
    }
    #expect(try Files.list(host.root + "/dav/my/vigil").count == 3)
    try new.ctl("cloud", "store", status: 1)
    try new.send(["action": "entry.add", "text": "only here"])
    try new.ctl("cloud", "store")
    #expect(try new.ctl("cloud", "restore").output == "Restored 35 records.\n")
    #expect(
      try new.get("/history") == old.get("/history") && new.get("/todos") == old.get("/todos")
        && new.get("/entries").object?.count == 6)
    try new.ctl("undo")
    #expect(try new.get("/todos") == [:] && new.get("/entries").object?.count == 1)

    let newest = try #require(host.shell("ls -S dav/my/vigil/*").lines.first)
    try host.shell("printf x | dd of=\(newest) conv=notrunc")
    #expect(try new.ctl("cloud", "restore").output == "Restored 34 records.\n")
    try new.send(["batch": [["action": "wipe", "confirm": true], ["action": "start"]]])
    for _ in 1...3 { try new.ctl("cloud", "store") }
    #expect(try new.ctl("cloud", "restore").output == "Restored 35 records.\n")
    try new.configure(config.replacing("p;#w", with: "wrong"))
    #expect(try new.ctl("cloud", "store", status: 1).errors.contains("401"))
    try server.stop(SIGKILL)
  }

  @Test func aLoginPageIsNotAStoredCopy() throws {
    let server = try WebServer { _ in .send(200, "<html>Log in</html>") }
    let sandbox = try Sandbox(config: "[cloud]\nurl = \(server.url)")
    try sandbox.send(["action": "start"])
    #expect(try sandbox.ctl("cloud", "store", status: 1).errors.contains("login page"))
  }

  @Test func anAutomaticUploadResumesAfterACrash() throws {
    let server = try WebServer { _ in .hang }
    let sandbox = try Sandbox(
      config: "[cloud]\nurl = \(server.url)\nauto = 1s\nuser = me\npassword_file = secret")
    try sandbox.write("pw\n", to: ".config/vigil/secret")
    try sandbox.send(["action": "todo.add", "text": "salt"])
    try eventually { server.requests.count == 1 }
    server.answer { _ in .send(201, "") }
    try sandbox.restart(SIGKILL)
    try eventually { try sandbox.get("/cloud/status") == "stored" }
    #expect(
      server.requests.map(\.method) == ["PUT", "PUT", "MOVE", "PROPFIND"]
        && server.requests[1].target.hasSuffix(".part"))
    #expect(
      server.requests[1].body.contains("salt")
        && server.requests[1].headers["authorization"] == "Basic bWU6cHc=")
  }
}
