/// Says times the way that their reader would: in the reader's zone and style of clock, and with
/// words for the days around `now`.
package struct Wording: Sendable {
  package let now: Instant
  package let zone: Zone
  private let usesTwelveHours: Bool

  package init(now: Instant, zone: Zone, usesTwelveHours: Bool = false) {
    self.now = now
    self.zone = zone
    self.usesTwelveHours = usesTwelveHours
  }

  package var today: Day { zone.local(now).day }

  /// As in `20:00` or `8:00 pm`.
  package func clock(_ local: LocalTime) -> String {
    guard usesTwelveHours else { return local.hoursAndMinutes }
    let hour = local.hour.isMultiple(of: 12) ? 12 : local.hour % 12
    let half = local.time < LocalTime.noon ? "am" : "pm"
    return "\(hour):\(local.minute.padded(2)) \(half)"
  }

  package func clock(_ time: TimeOfDay) -> String {
    clock(LocalTime(day: today, time: time.seconds))
  }

  /// As in `yesterday` or `Sat 24 Oct 2026`.
  package func day(_ day: Day) -> String {
    guard day != .someday else { return "someday" }
    return switch day - today {
    case -1: "yesterday"
    case 0: "today"
    case 1: "tomorrow"
    default: day.fullDate
    }
  }

  /// As in `yesterday 20:00`.
  package func time(_ instant: Instant) -> String {
    time(zone.local(instant))
  }

  package func time(_ local: LocalTime) -> String {
    day(local.day) + " " + clock(local)
  }

  /// As in `2026-10-24 20:00`, for tables.
  package func stamp(_ local: LocalTime) -> String {
    local.day.description + " " + clock(local)
  }

  // MARK: Times that were somewhere

  // A run's start and end are read on the clocks of the place where each was. After travel they
  // would not add up to its length, so an offset that is not the reader's stands beside its time.

  /// As in `20:00 -07:00`.
  package func clock(_ moment: Moment) -> String {
    let clock = clock(moment.local(in: zone))
    guard let offset = moment.offset, offset != zone.offset(moment.instant) else { return clock }
    return clock + " " + Zone.text(offset: offset)
  }

  /// As in `yesterday 20:00 -07:00`.
  package func time(_ moment: Moment) -> String {
    day(moment.local(in: zone).day) + " " + clock(moment)
  }

  /// As in `2026-10-24 20:00 -07:00`.
  package func stamp(_ moment: Moment) -> String {
    moment.local(in: zone).day.description + " " + clock(moment)
  }
}
