import Core
import Glibc
import Posix

/// A process that a test started, with its output in files. It ends with the test, and so does its group.
package final class Child {
  package let id: pid_t
  private let files: String
  /// Kept, so that its output can be read for as long as this is.
  private let folder: TemporaryFolder
  private var status: Int32?

  init(
    _ arguments: [String], environment: [String], in folder: TemporaryFolder, number: Int,
    input: Descriptor
  ) throws {
    let files = "\(folder.path)/.output/\(number)"
    (self.folder, self.files) = (folder, files)
    let streams = try [".out", ".err"].map {
      try Descriptor(path: files + $0, mode: .append)
    }
    id = try Process.spawn(
      arguments, environment: environment, streams: [input] + streams, inOwnGroup: true)
  }

  deinit { _ = try? stop(SIGKILL) }

  package var output: String { (try? Project.text(files + ".out")) ?? "" }
  package var errors: String { (try? Project.text(files + ".err")) ?? "" }
  /// The whole lines of its output.
  package var lines: [String] { output.lines.dropLast() }
  package var json: JSON { get throws { try JSON(parsing: output) } }

  package var hasExited: Bool {
    var info = siginfo_t()
    return status != nil
      || waitid(P_PID, id_t(id), &info, WEXITED | WNOHANG | WNOWAIT) == 0
        && info._sifields._sigchld.si_pid != 0
  }

  package func signal(_ number: Int32) { if status == nil { kill(id, number) } }

  /// Waits for it to end, and returns its exit status.
  @discardableResult
  package func wait(seconds: Int = 120) throws -> Int32 {
    try eventually(seconds: seconds) { hasExited }
    let status = try status ?? Process.wait(for: id)
    self.status = status
    return status
  }

  @discardableResult
  package func stop(_ number: Int32 = SIGTERM) throws -> Int32 {
    if status == nil { kill(-id, number) }
    return try wait()
  }

  /// A number from `/proc/PID/status`, such as `VmRSS` in KiB.
  package func figure(_ name: String) throws -> Int {
    let line = try Project.text("/proc/\(id)/status").lines.compactMap { $0.after(name + ":") }
      .first
    return try line.flatMap { Int($0.words[0]) } ?! HarnessError("There is no \(name).")
  }

  package var descriptorCount: Int { get throws { try Files.list("/proc/\(id)/fd").count } }
}
