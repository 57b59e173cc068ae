import Client
import Core
import Host
import Posix

/// Serves the page on loopback, until nobody has used it for a while.
struct AppServer {
  let idleLimit: Duration

  func serve() throws {
    CurrentProcess.createFilesPrivately()
    Signal.brokenPipe.ignore()
    let path = Places.appSocket
    try Places.checkSocket(path)
    try Files.makeFolder(Files.folder(of: path))
    guard let lock = try Files.lock(path + ".lock") else {
      return try Descriptor.output.write(line: "\(Helper.ready): another vigil-app is running.")
    }
    defer { withExtendedLifetime(lock) {} }

    let site = try Site(files: PageFiles(in: Places.appFiles + "/desktop"))
    let port = try WebServer(headers: Site.headers, route: site.route).start()
    try Files.remove(path)
    let listener = try Descriptor.listen(at: path)
    try Descriptor.output.write(line: "\(Helper.ready) on port \(port). \"ctl app\" opens it.")

    while site.usage.idleTime < idleLimit {
      let timeLeft = idleLimit - site.usage.idleTime
      guard try listener.wait(for: .readable, milliseconds: timeLeft.wholeMilliseconds),
        let client = try listener.accept(), try client.isOwnPeer()
      else { continue }
      site.usage.note()
      // A new socket has room for the line, and a client that has left needs none.
      _ = try? client.send(site.gate.addresses(port: port).json.line[...])
    }
    try Files.remove(path)
  }
}
