import Core
import Posix

extension Zone {
  /// The zone with a name such as `America/New_York`, in any letter case, if this system has it.
  package static func named(_ name: String) throws -> Zone? {
    try file(ofZone: name).flatMap(read)
  }

  /// The zone that a value of `TZ` stands for: a name, a file's path, or a POSIX rule.
  package static func described(by value: String) throws -> Zone? {
    if value.hasPrefix("/") { return try read(value) }
    return try named(value) ?? Zone(rule: value)
  }

  /// What ``system`` is called, for another process. A zone with no name goes by its offset now.
  package static var systemName: String {
    get throws {
      let name = SystemZone.name ?? nameOfSystemFile
      let offset = system.offset(.now)
      // The C library takes a name that it cannot read for UTC.
      return try described(by: name)?.offset(.now) == offset ? name : text(offset: offset)
    }
  }

  /// The other process may be in another container, with another file at that path.
  private static var nameOfSystemFile: String {
    // It need not be a link.
    let parts = (try? Files.target(ofLink: SystemZone.path))?.split(separator: "/") ?? []
    let name = parts.drop { $0 != "zoneinfo" }.dropFirst().joined(separator: "/")
    return name.nonEmpty ?? SystemZone.path
  }

  private static func read(_ path: String) throws -> Zone? {
    let limit = 1.mebibytes
    guard let status = try Files.status(path), status.isRegular, status.size <= limit else {
      return nil
    }
    return Zone(file: try Files.read(path, limit: limit))
  }

  /// Each part of the name must be in its folder's listing, so no name can lead out of the zones.
  private static func file(ofZone name: String) throws -> String? {
    var path = Environment["TZDIR"] ?? "/usr/share/zoneinfo"
    for part in name.replacing(" ", with: "_").split(separator: "/") {
      guard try Files.status(path)?.kind == .folder else { return nil }
      let entries = try Files.list(path)
      let exact = entries.first { $0 == part }
      guard let entry = exact ?? entries.first(where: { $0.lowercased() == part.lowercased() })
      else { return nil }
      path += "/" + entry
    }
    return path
  }
}
