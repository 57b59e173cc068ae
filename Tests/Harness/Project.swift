import Core
import Posix

/// Where things are, for tests and benchmarks.
package enum Project {
  package static let root: String = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))
  /// `make` points this at the release build.
  package static let binaries: String = Environment["VIGIL_BINARIES"] ?? root + "/.build/debug"
  /// Others' test suites and recorded replies, where CI has them.
  package static let outside: String? = Environment["VIGIL_OUTSIDE"]

  package static func bytes(_ path: String) throws -> [UInt8] {
    try Files.read(path.hasPrefix("/") ? path : root + "/" + path, limit: 1 << 30)
  }

  package static func text(_ path: String) throws -> String {
    String(decoding: try bytes(path), as: UTF8.self)
  }
  package static func outsideJSON(_ path: String) throws -> JSON {
    try JSON(parsing: text("\(outside ?? "")/\(path)"))
  }

  package static func hasProgram(_ name: String) -> Bool {
    (Environment["PATH"] ?? "").split(separator: ":").contains {
      Files.isExecutable("\($0)/\(name)")
    }
  }

  /// The fenced blocks of a language in a page of the docs.
  package static func codeBlocks(_ language: String, in page: String) throws -> [String] {
    try text(page).split(separator: "```").compactMap { $0.after(language + "\n") }
  }
}
