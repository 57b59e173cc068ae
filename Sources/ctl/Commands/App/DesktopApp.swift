import Client
import Core
import Host
import Posix

/// The app in this machine's browser.
struct DesktopApp {
  /// A server that was just ending, or that another `ctl` is starting, needs a further try.
  private static let mostStarts = 20
  private static let pauseBetweenStarts = Duration.milliseconds(50)
  /// An opener that runs for longer has become the browser.
  private static let openerPatience = Duration.seconds(2)

  let opensBrowser: Bool
  let printsJSON: Bool

  /// Once a browser is open the address is not printed, since a launcher writes that to a log.
  func open() throws {
    let addresses = try Self.addressesOfServer()
    guard opensBrowser else {
      guard printsJSON else { return try Terminal.print(addresses.withSecret) }
      return try Terminal.print(["url": addresses.withSecret.json] as JSON)
    }
    try Self.openBrowser(at: addresses.withTicket)
    guard printsJSON else { return try Terminal.say("Opened the app in your browser.") }
    try Terminal.print(["opened": true] as JSON)
  }

  private static func addressesOfServer() throws -> AppAddresses {
    try Places.checkSocket(Places.appSocket)
    for attempt in 0..<mostStarts {
      if let addresses = try askServer() { return addresses }
      if attempt > 0 { Thread.sleep(for: pauseBetweenStarts) }
      try startServer()
    }
    throw SystemError(message: "vigil-app does not answer at \(Places.appSocket).")
  }

  /// Returns `nil` if no server is running.
  private static func askServer() throws -> AppAddresses? {
    guard let socket = try? Descriptor.connect(to: Places.appSocket) else { return nil }
    guard try socket.isOwnPeer() else {
      throw SystemError(message: "\(Places.appSocket) belongs to another user. Remove it.")
    }
    return try firstLine(from: socket).map { line in try AppAddresses(json: JSON(parsing: line)) }
  }

  private static func startServer() throws {
    let output = try spawnServer()
    guard let bytes = try firstLine(from: output) else {
      throw SystemError(message: "vigil-app ended as it started.")
    }
    let line = String(decoding: bytes, as: UTF8.self)
    guard line.hasPrefix(Helper.ready) else { throw SystemError(message: line) }
  }

  /// Returns what it writes. In a group of its own, it outlasts this terminal and its Ctrl-C.
  private static func spawnServer() throws -> Descriptor {
    let pipe = try Descriptor.pipe()
    let streams = try [Descriptor(path: "/dev/null"), pipe.writer, pipe.writer]
    _ = try Process.spawn([Places.program(Helper.app.name)], streams: streams, inOwnGroup: true)
    return pipe.reader
  }

  private static func firstLine(from source: Descriptor) throws -> ArraySlice<UInt8>? {
    var lines = LineBuffer()
    while !lines.hasEnded {
      guard try source.wait(for: .readable, milliseconds: 10_000) else {
        throw SystemError(message: "vigil-app did not answer within 10 seconds.")
      }
      try lines.fill(from: source)
      if let line = lines.next() { return line }
    }
    return nil
  }

  private static func openBrowser(at address: String) throws {
    let advice = "\"ctl app --no-open\" prints an address for any browser on this machine."
    let nothing = try Descriptor(path: "/dev/null", mode: .readAndWrite)
    let opener: Process.ID
    do {
      opener = try Process.spawn(
        ["xdg-open", address], streams: [nothing, nothing, nothing], inOwnGroup: true)
    } catch {
      throw SystemError(message: "\(error) It is in the package xdg-utils. \(advice)")
    }
    if let status = try Process.wait(for: opener, atMost: openerPatience), status != 0 {
      throw SystemError(message: "xdg-open could not open a browser. \(advice)")
    }
  }
}
