import Core
import Host

extension TimeReader {
  /// Reads a typed time in the caller's zone, where `20:00` or `monday` is the last one.
  static var past: TimeReader { TimeReader(now: .now, zone: .system, direction: .past) }
  /// Reads a typed time in the caller's zone, where `20:00` or `monday` is the next one.
  static var future: TimeReader { TimeReader(now: .now, zone: .system, direction: .future) }
}

extension TimeReader {
  /// The time that something is filed under. A day by itself is now if it is today, and else 09:00.
  func filingTime(_ text: String) throws -> Moment {
    // This is jrnl's hour too.
    let usualTime = 9 * Length.hour
    switch try readRoughly(text) {
    case .at(let moment):
      return moment
    case .on(let day):
      let zone = Zone.system
      let isToday = day == zone.local(now).day
      return zone.moment(isToday ? now : zone.instant(at: LocalTime(day: day, time: usualTime)))
    }
  }
}
