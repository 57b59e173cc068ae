import Core

/// The ways in which spreadsheets, and the people who use them, write numbers and times.
enum Spreadsheet {
  /// Spreadsheets count days from 1899-12-30. This is their number for 1970-01-01.
  private static let serialOfUnixEpoch: Double = 25_569
  /// The serial numbers that are taken as dates: from 1982 to 2119.
  private static let serialDates: Range<Double> = 30_000..<80_000
  /// No length or goal comes near this, and below it the arithmetic cannot overflow.
  private static let numberLimit: Double = 1e9
  /// The fullwidth forms of ASCII from `!` to `~`, which East Asian keyboards type.
  private static let fullwidthForms: ClosedRange<Unicode.Scalar> = "\u{FF01}"..."\u{FF5E}"

  static func withoutFullwidthForms(_ text: String) -> String {
    text.escaping { scalar in
      guard fullwidthForms.contains(scalar) else { return nil }
      let position = UInt8(scalar.value - fullwidthForms.lowerBound.value)
      return String(Unicode.Scalar(.ascii("!") + position))
    }
  }

  /// Spells out a cell that has lost its date format: a count of days, or a fraction of one.
  static func time(fromSerial text: String) -> String? {
    let isNumber = text.utf8.allSatisfy { byte in
      byte.isDigit || byte == .ascii(".") || byte == .ascii(",")
    }
    guard isNumber, let days = decimal(text) else { return nil }
    let isTimeOfDay = days < 1
    guard isTimeOfDay || serialDates.contains(days) else { return nil }

    let seconds = (days - serialOfUnixEpoch) * Double(Day.length)
    let local = LocalTime(Instant(seconds: Int(seconds.rounded())), offset: 0)
    if isTimeOfDay { return local.hoursAndMinutes }
    let isWholeDay = Int(text) != nil
    return isWholeDay ? local.day.description : local.text(separator: " ")
  }

  /// Whether a cell is a time such as `20.30`, which no part of a day can be.
  static func isDottedClock(_ text: String) -> Bool {
    text.contains(".") && !text.hasPrefix("0") && WrittenTime(clock: text) != nil
  }

  /// Reads a number that is not negative, with a decimal point or comma.
  ///
  /// Spaces and apostrophes may group its digits. So may points or commas if the number `isWhole`:
  /// 57.600 seconds are 57,600, while 16.500 hours are sixteen and a half.
  static func number(_ text: String, isWhole: Bool) -> Double? {
    var digits = text.words.joined().filter { $0 != "'" }
    if isWhole {
      digits = withoutThousandsSeparators(digits)
    }
    guard let number = decimal(digits), number >= 0, number < numberLimit else { return nil }
    return number
  }

  private static func decimal(_ text: String) -> Double? {
    Double(text.replacing(",", with: "."))
  }

  private static func withoutThousandsSeparators(_ text: String) -> String {
    let groupLength = 3
    let separator = text.first { character in character == "," || character == "." }
    guard let separator else { return text }
    let groups = text.split(separator: separator)
    guard groups.count > 1, groups[0].count <= groupLength,
      groups[1].prefix(while: \.isNumber).count == groupLength
    else { return text }
    return groups.joined()
  }
}
