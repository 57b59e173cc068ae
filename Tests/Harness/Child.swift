import Core
import Glibc
import Posix

/// A process that a test started, with its output in files.
///
/// It leads a process group of its own. The whole group is killed when the last reference goes,
/// so a test that fails halfway leaves nothing running.
package final class Child {
  package let id: pid_t
  private let outputPath: String
  private let errorsPath: String
  /// Kept, so that the output can be read for as long as the child is kept.
  private let folder: TemporaryFolder
  /// Set once it has been waited for. From then on its id may belong to another process.
  private var exitStatus: Int32?

  init(
    _ arguments: [String], environment: [String], in folder: TemporaryFolder, number: Int,
    input: Descriptor
  ) throws {
    self.folder = folder
    outputPath = "\(folder.path)/.output/\(number).out"
    errorsPath = "\(folder.path)/.output/\(number).err"
    let output = try Descriptor(path: outputPath, mode: .append)
    let errors = try Descriptor(path: errorsPath, mode: .append)
    id = try Process.spawn(
      arguments, environment: environment, streams: [input, output, errors], inOwnGroup: true)
  }

  deinit {
    _ = try? stop(SIGKILL)
  }

  // MARK: What it has written so far

  package var output: String { (try? Project.text(outputPath)) ?? "" }
  package var errors: String { (try? Project.text(errorsPath)) ?? "" }

  /// The whole lines of its output.
  package var lines: [String] { output.lines.dropLast() }

  /// Its output, as one JSON value.
  package var json: JSON {
    get throws { try JSON(parsing: output) }
  }

  /// Its output, as one JSON value to a line.
  package var jsonLines: [JSON] {
    get throws { try lines.map { try JSON(parsing: $0) } }
  }

  // MARK: Ending

  package var hasExited: Bool {
    if exitStatus != nil { return true }
    return (try? Process.hasEnded(id)) ?? false
  }

  /// Signals the process alone, and not its group.
  package func signal(_ number: Int32) {
    guard exitStatus == nil else { return }
    kill(id, number)
  }

  /// Waits for it to end, and returns its exit status.
  @discardableResult
  package func wait(seconds: Int = 120) throws -> Int32 {
    if let exitStatus { return exitStatus }
    try eventually(seconds: seconds) { hasExited }
    let status = try Process.wait(for: id)
    exitStatus = status
    return status
  }

  /// Signals its whole group, waits for it to end, and returns its exit status.
  @discardableResult
  package func stop(_ number: Int32 = SIGTERM) throws -> Int32 {
    if exitStatus == nil { kill(-id, number) }
    return try wait()
  }

  // MARK: What it uses

  /// A number from `/proc/PID/status`, such as `VmRSS` in KiB.
  package func figure(_ name: String) throws -> Int {
    try Project.figure(name, ofProcess: Int(id))
  }

  package var descriptorCount: Int {
    get throws { try Files.list("/proc/\(id)/fd").count }
  }
}
