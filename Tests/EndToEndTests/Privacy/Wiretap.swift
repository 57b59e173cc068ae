import Harness

/// Stands in front of a real server on loopback, and keeps every byte that is sent to it.
struct Wiretap {
  private let host: Sandbox
  private let process: Child
  /// The server's address, by way of the tap.
  let url: String

  init(before serverURL: String) throws {
    host = try Sandbox(starts: false)
    let address = serverURL.split(separator: "/")[1]
    let port = try WebServer.freePort()
    let listener = "TCP-LISTEN:\(port),bind=127.0.0.1,fork,reuseaddr"
    process = try host.spawn(["socat", "-r", "requests", listener, "TCP:\(address)"])
    url = serverURL.replacing(address, with: "127.0.0.1:\(port)")
    try eventually { [host, url] in try host.run(["curl", "-s", url]).hasExited }
  }

  func hasSeen(_ text: String) throws -> Bool {
    try !host.shell("grep -lF -- '\(text)' requests || [ $? = 1 ]").lines.isEmpty
  }
}
