import Core
import Glibc
import Harness
import Testing

/// The requests that an upload makes, as a stand-in for a WebDAV server sees them.
struct CloudUploadTests {
  private static let upload = ["PUT", "MOVE", "GET", "PROPFIND"]
  /// The user "me" with the password "pw".
  private static let login = "Basic bWU6cHc="

  let server: WebServer

  init() throws {
    server = try WebServer { _ in .send(201, "") }
    server.keepUploads()
  }

  @Test func aLoginPageIsNotAStoredCopy() throws {
    server.answer { _ in .send(200, "<html>Log in</html>") }
    let errors = try machine(url: server.url).ctl("cloud", "store", status: 1).errors
    #expect(errors.contains("login page"))
  }

  @Test(arguments: [(200, "did not keep it whole"), (404, "cannot be read back")])
  func aServerThatKeepsNothingHasNotStoredIt(status: Int, reason: String) throws {
    server.answer { request in .send(request.method == "GET" ? status : 200, "") }
    let sandbox = try machine(url: server.url)

    let errors = try sandbox.ctl("cloud", "store", status: 1).errors

    #expect(errors.contains(reason))
    #expect(try sandbox.get("/cloud")["stored"] == .null)
    #expect(!methods.contains("DELETE"))
  }

  @Test func anAutomaticUploadResumesAfterACrash() throws {
    server.answer { _ in .hang }
    let sandbox = try Sandbox(
      config: """
        [cloud]
        url = \(server.url)
        auto = 1s
        encrypt = no
        user = me
        password_file = secret
        """)
    try sandbox.write("pw\n", to: ".config/vigil/secret")
    try sandbox.send(["action": "todo.add", "text": "salt"])
    try eventually(equals: 1) { server.requests.count }

    server.keepUploads(asksForLogin: true)
    try sandbox.restart(SIGKILL)
    try sandbox.waitFor("/cloud/status", toBe: "stored")

    try #require(loggedIn.map(\.method) == Self.upload)
    let upload = loggedIn[0]
    #expect(upload.target.hasSuffix(".draft"))
    #expect(upload.body.contains("salt"))
    #expect(upload.headers["authorization"] == Self.login)
  }

  @Test(arguments: [("me:pw", login), ("me:p%77", login), ("me", "Basic bWU6")])
  func theUserInTheURLLogsIn(user: String, authorization: String) throws {
    server.keepUploads(asksForLogin: true)
    try machine(url: url(user: user)).ctl("cloud", "store")

    #expect(loggedIn.map(\.method) == Self.upload)
    #expect(server.logins == [authorization])
  }

  @Test(arguments: ["me:pw", "me"])
  func theDestinationOfAMoveHasThePortButNotTheUser(user: String) throws {
    try machine(url: url(user: user)).ctl("cloud", "store")

    try #require(methods == Self.upload)
    let draft = server.requests[0].target
    let move = server.requests[1]
    #expect(draft.hasPrefix("/my%20files/vigil/vigil-"))
    #expect(draft.hasSuffix(".json.draft"))
    #expect(move.target == draft)
    #expect(move.headers["destination"] == server.url + draft.dropLast(".draft".count))
  }

  @Test func aFailureNamesTheHostAndPortAndNothingElseOfTheURL() throws {
    server.answer { _ in .send(401, "") }
    let sandbox = try machine(url: url(user: "me:hunter2"))

    try sandbox.ctl("cloud", "store", status: 1)

    let error = try sandbox.get("/cloud/error")
    let expected = """
      127.0.0.1:\(server.port) answered HTTP 401: \
      the credentials are missing or wrong; check config.ini.
      """
    #expect(error.string == expected)
    let log = try sandbox.daemon.errors
    #expect(!log.contains("hunter2"))
  }

  @Test func missingFoldersAreMadeUpToTheHostAndNoFurther() throws {
    // This is how a server says that the folder above is missing.
    server.answer { _ in .send(409, "") }

    try machine(url: url(user: "me:pw")).ctl("cloud", "store", status: 1)

    let folders = server.requests.filter { $0.method == "MKCOL" }.map(\.target)
    #expect(folders == ["/my%20files/vigil/", "/my%20files/", "/my%20files/vigil/"])
  }

  private var methods: [String] { server.requests.map(\.method) }

  private var loggedIn: [WebServer.Request] {
    server.requests.filter { $0.headers["authorization"] != nil }
  }

  private func url(user: String) -> String {
    "http://\(user)@127.0.0.1:\(server.port)/my%20files/vigil/"
  }

  /// A machine that has something to store.
  private func machine(url: String) throws -> Sandbox {
    let sandbox = try Sandbox(config: "[cloud]\nurl = \(url)\nencrypt = no")
    try sandbox.send(["action": "start"])
    return sandbox
  }
}
