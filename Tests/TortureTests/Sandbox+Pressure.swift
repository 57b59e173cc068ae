import Core
import Harness
import Posix
import Testing

extension Sandbox {
  /// The most memory that the daemon may ever hold, in KiB. The reference promises it.
  private static let memoryBound = 300 * 1024
  /// Trouble must not fill the journal, however often it happens.
  private static let logLineBound = 50

  /// A sandbox whose daemon fails at a gigabyte, so that a leak cannot take the machine with it.
  static func withCappedMemory() throws -> Sandbox {
    // The tests themselves hold more than a thousand connections.
    try CurrentProcess.raiseDescriptorLimit(to: 8192)
    let sandbox = try Sandbox(starts: false)
    try sandbox.start(under: ["prlimit", "--data=1000000000"])
    return sandbox
  }

  /// Expects that the daemon still takes changes, and has stayed small and quiet.
  func expectHealthy(sourceLocation: SourceLocation = #_sourceLocation) throws {
    try eventually(equals: true) { try send(["action": "toggle"])["ok"].bool }
    let peakMemory = try daemon.figure("VmHWM")
    let log = try daemon.errors.lines
    #expect(peakMemory < Self.memoryBound, sourceLocation: sourceLocation)
    #expect(log.count < Self.logLineBound, sourceLocation: sourceLocation)
  }
}
