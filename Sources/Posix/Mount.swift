import Basics

/// A file system in its place among the folders.
package struct Mount: Sendable {
  /// Those that other machines change without inotify's being told.
  private static let networkTypes: Set<String> = [
    "nfs", "nfs4", "cifs", "smb3", "fuse", "fuse.rclone", "fuse.sshfs", "fuse.gvfsd-fuse",
  ]

  package let point: String
  private let type: String

  package var isOnNetwork: Bool { Self.networkTypes.contains(type) }

  /// In the order in which they were mounted. A place that waits for its automount is left out.
  package static func all() throws -> [Mount] {
    let table = try Files.read("/proc/self/mounts", limit: 16.mebibytes)
    return String(decoding: table, as: UTF8.self).lines.compactMap { line in
      let columns = line.split(separator: " ").map { String($0) }
      guard columns.count > 2, columns[2] != "autofs" else { return nil }
      return Mount(point: unescaped(columns[1]), type: columns[2])
    }
  }

  /// The kernel writes these four characters by their octal numbers.
  private static func unescaped(_ path: String) -> String {
    path.replacing("\\040", with: " ").replacing("\\011", with: "\t")
      .replacing("\\012", with: "\n").replacing("\\134", with: "\\")
  }
}

extension Mount {
  /// The one that a path lies in, or would if it existed.
  package init(holding path: String) throws {
    var existing = path
    while !Files.exists(existing), existing != "/" { existing = Files.folder(of: existing) }
    let real = try Files.realPath(existing) + "/"
    let around = try Self.all().filter { $0.point == "/" || real.hasPrefix($0.point + "/") }
    // Of two at one place, the later hides the earlier.
    let innermost = around.reversed().max { outer, inner in outer.point.count < inner.point.count }
    self = innermost ?? Mount(point: "/", type: "")
  }
}
