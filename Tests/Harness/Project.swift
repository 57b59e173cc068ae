import Core
import Posix

/// Where things are, for tests and benchmarks.
package enum Project {
  /// The top of the repository.
  package static let root: String = {
    let harness = Files.folder(of: #filePath)
    let tests = Files.folder(of: harness)
    return Files.folder(of: tests)
  }()

  /// The folder of `vigild` and `ctl`. `make` points this at the release build.
  package static let binaries: String = Environment["VIGIL_BINARIES"] ?? root + "/.build/debug"
  /// Others' test suites and recorded replies, where CI has them.
  package static let outside: String? = Environment["VIGIL_OUTSIDE"]

  /// The folder of release 2's `vigild` and `ctl`, for the targets of `make` that build them.
  package static var release2Binaries: String {
    get throws {
      guard let folder = Environment["VIGIL_RELEASE2"] else {
        throw HarnessError("VIGIL_RELEASE2 is not set. Run this through make.")
      }
      return folder
    }
  }

  private static let largestFile: Int = 1024.mebibytes

  /// Reads a file. A relative path starts at `root`.
  package static func bytes(_ path: String) throws -> [UInt8] {
    let absolutePath = path.hasPrefix("/") ? path : root + "/" + path
    return try Files.read(absolutePath, limit: largestFile)
  }

  package static func text(_ path: String) throws -> String {
    String(decoding: try bytes(path), as: UTF8.self)
  }

  package static func outsideJSON(_ path: String) throws -> JSON {
    try JSON(parsing: text("\(outside ?? "")/\(path)"))
  }

  package static func hasProgram(_ name: String) -> Bool {
    let folders = (Environment["PATH"] ?? "").split(separator: ":")
    return folders.contains { folder in Files.isExecutable("\(folder)/\(name)") }
  }

  /// The fenced blocks of a language in a page of the docs.
  package static func codeBlocks(_ language: String, in page: String) throws -> [String] {
    let parts = try text(page).split(separator: "```")
    return parts.compactMap { part in part.after(language + "\n") }
  }

  /// A number from `/proc/PID/status`, such as `VmRSS` in KiB.
  package static func figure(_ name: String, ofProcess id: Int) throws -> Int {
    for line in try text("/proc/\(id)/status").lines {
      guard let value = line.after(name + ":")?.words.first else { continue }
      if let number = Int(value) { return number }
    }
    throw HarnessError("There is no \(name).")
  }
}
