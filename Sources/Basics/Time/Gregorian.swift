/// Converts between dates and day numbers, which count from 1970-01-01.
///
/// The arithmetic uses years that begin on 1 March. That puts the leap day last, so that every
/// month starts on the same day of each such year.
enum Gregorian {
  /// The days from 1 March of the year 0 to 1970-01-01.
  private static let daysBeforeEpoch: Int = 719_468
  /// The calendar repeats every 400 years.
  private static let yearsPerCycle: Int = 400
  private static let daysPerCycle: Int = 146_097
  /// From March on, the months' lengths repeat in runs of five: 31, 30, 31, 30, 31.
  private static let monthsPerRun: Int = 5
  private static let daysPerRun: Int = 153
  /// Added before dividing, this makes the first, third and fifth month of a run the long ones.
  private static let runRounding: Int = 2
  private static let march: Int = 3
  private static let monthsPerYear: Int = 12

  static func dayNumber(year: Int, month: Int, day: Int) -> Int {
    let marchYear = month >= march ? year : year - 1
    let monthsSinceMarch = (month - march + monthsPerYear) % monthsPerYear
    let dayOfYear = days(inFirstMonths: monthsSinceMarch) + day - 1
    return days(inFirstYears: marchYear) + dayOfYear - daysBeforeEpoch
  }

  static func parts(ofDayNumber number: Int) -> (year: Int, month: Int, day: Int) {
    let daysSinceYearZero = number + daysBeforeEpoch

    // The average length of a year gives a guess that is never too low.
    var marchYear = daysSinceYearZero * yearsPerCycle / daysPerCycle + 1
    while days(inFirstYears: marchYear) > daysSinceYearZero {
      marchYear -= 1
    }

    let dayOfYear = daysSinceYearZero - days(inFirstYears: marchYear)
    let monthsSinceMarch = (dayOfYear * monthsPerRun + runRounding) / daysPerRun
    let month = (monthsSinceMarch + march - 1) % monthsPerYear + 1
    let year = monthsSinceMarch + march > monthsPerYear ? marchYear + 1 : marchYear
    let day = dayOfYear - days(inFirstMonths: monthsSinceMarch) + 1
    return (year, month, day)
  }

  private static func days(inFirstYears years: Int) -> Int {
    let leapDays = years / 4 - years / 100 + years / 400
    return years * 365 + leapDays
  }

  private static func days(inFirstMonths months: Int) -> Int {
    (months * daysPerRun + runRounding) / monthsPerRun
  }
}
