/// When and where a question is asked, if that is not now and on the daemon's machine.
package struct Viewpoint: Sendable {
  private static let at = Parameter<Moment>(
    "at", .time, help: "The asker's time, with its offset; now unless given.")
  private static let zone = Parameter<String>(
    "zone", .text,
    help: "The asker's zone, as in `Europe/Berlin` or `+01:00`; that of `at` unless given.")
  package static let parameters: [any Declared] = [at, zone]

  package private(set) var time: Moment?
  private var zoneName: String?

  package init() {}

  package init(_ arguments: Arguments) throws {
    time = try arguments[Self.at]
    zoneName = try arguments[Self.zone]
  }

  /// The daemon's own stamp, moved here. `namedZone` reads a zone of this system's.
  package func stamp(from own: Stamp, namedZone: (String) throws -> Zone?) throws -> Stamp {
    let now = time?.instant ?? own.now
    guard let zoneName else { return Stamp(now: now, zone: time?.zone(near: own.zone) ?? own.zone) }
    guard let zone = try Zone(offsetText: zoneName) ?? namedZone(zoneName) else {
      throw Refusal.invalid(
        "zone: There is no zone \(zoneName.quoted). Name one such as Europe/Berlin or +01:00.")
    }
    return Stamp(now: now, zone: zone)
  }
}
