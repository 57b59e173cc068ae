/// The second word of `last night` or `tomorrow morning`.
enum PartOfDay: String {
  case morning
  case afternoon
  case evening
  case night

  /// The time that stands for it where none is given, in seconds since midnight.
  var usualTime: Int {
    switch self {
    case .morning: 9 * Length.hour
    case .afternoon: 15 * Length.hour
    case .evening: 19 * Length.hour
    case .night: 21 * Length.hour
    }
  }

  /// What clocks show at `time` in this part of `day`. The time may lack its am or pm.
  func at(_ time: Int, of day: Day) -> LocalTime {
    let halfDay = Day.length / 2
    switch self {
    case .morning:
      return LocalTime(day: day, time: time)
    case .afternoon:
      return LocalTime(day: day, time: LocalTime.noon + time % halfDay)
    case .evening, .night:
      // A night runs from six to six, so there "8:30" is in the evening and "12:30" is not noon.
      let dusk = Day.length * 3 / 4
      let isAfternoon = (LocalTime.noon + Length.hour..<dusk).contains(time)
      if isAfternoon { return LocalTime(day: day, time: time) }
      let sinceMidnight = dusk + (time - dusk).flooredRemainder(by: halfDay)
      return LocalTime(day: day + sinceMidnight / Day.length, time: sinceMidnight % Day.length)
    }
  }
}
