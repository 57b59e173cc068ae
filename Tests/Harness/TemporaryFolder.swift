import Glibc
import Posix

/// A new, empty folder, which is removed with all that is in it when the last reference goes.
package final class TemporaryFolder {
  package let path: String

  package init() throws {
    // A socket's path has to be short, so this ignores TMPDIR.
    guard let template = strdup("/tmp/vigil-test-XXXXXX") else {
      throw HarnessError("There is no memory left.")
    }
    defer { free(template) }
    guard let made = mkdtemp(template) else {
      throw HarnessError("No temporary folder can be made.")
    }
    path = String(cString: made)
  }

  deinit {
    guard let remover = try? Process.spawn(["rm", "-rf", path]) else { return }
    _ = try? Process.wait(for: remover)
  }
}
