import Core
import Posix

extension Zone {
  /// Every zone file begins with this.
  private static let fileMark: String = "TZif"
  /// No zone changes its offset and goes back within this time.
  private static let step: Int = Day.daysPerWeek * Day.length

  /// The zone with a name such as `America/New_York`, in any letter case, if this system has it.
  ///
  /// The C library knows one zone at a time. So this borrows it, and notes the zone's changes from
  /// 1970 until ten years from now. No other thread may run meanwhile.
  package static func named(_ name: String) throws -> Zone? {
    guard let path = try file(ofZone: name) else { return nil }
    let end = Instant.now.seconds + 10 * 366 * Day.length
    let changes = SystemZone.borrowing(zoneAt: path) { changesOfSystemZone(until: end) }
    return Zone { instant in
      (changes.last { $0.at <= instant.seconds } ?? changes[0]).offset
    }
  }

  /// Each part of the name must be in its folder's listing, so no name can lead out of the zones.
  private static func file(ofZone name: String) throws -> String? {
    var path = Environment["TZDIR"] ?? "/usr/share/zoneinfo"
    for part in name.replacing(" ", with: "_").split(separator: "/") {
      guard try Files.status(path)?.kind == .folder,
        let entry = try Files.list(path).first(where: { $0.lowercased() == part.lowercased() })
      else { return nil }
      path += "/" + entry
    }
    guard try Files.status(path)?.kind == .other else { return nil }
    return try Files.read(path, limit: 1.mebibytes).starts(with: fileMark.utf8) ? path : nil
  }

  /// The offset in 1970, and then each later one with the second at which it begins.
  private static func changesOfSystemZone(until end: Int) -> [(at: Int, offset: Int)] {
    var offset = SystemZone.offset(atSeconds: 0)
    var changes = [(at: 0, offset: offset)]
    for time in stride(from: step, to: end, by: step)
    where SystemZone.offset(atSeconds: time) != offset {
      var before = time - step
      var after = time
      while after - before > 1 {
        let middle = (before + after) / 2
        if SystemZone.offset(atSeconds: middle) == offset {
          before = middle
        } else {
          after = middle
        }
      }
      offset = SystemZone.offset(atSeconds: time)
      changes.append((after, offset))
    }
    return changes
  }
}
