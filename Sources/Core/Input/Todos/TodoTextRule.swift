/// The value of `rec:` in todo.txt, such as `1m` or `+2w`.
///
/// The next one counts from completion, and with a plus from the due date. `b` is a working day.
package struct TodoTextRule {
  private static let workingDay: String = "b"

  package let recurrence: Recurrence
  package let origin: Recurrence.Origin

  package init(_ recurrence: Recurrence, from origin: Recurrence.Origin) {
    self.recurrence = recurrence
    self.origin = origin
  }

  /// Returns `nil` for a rule that Vigil cannot hold, such as every third working day.
  package init?(_ text: String) {
    let length = text.after("+") ?? text
    var scanner = Scanner(length)
    let count = scanner.number(1...4)
    let letters = scanner.letters()
    let isEachWorkingDay = scanner.isAtEnd && letters == Self.workingDay && (count ?? 1) == 1
    guard let recurrence = isEachWorkingDay ? .weekdays : Recurrence(reading: length) else {
      return nil
    }
    self.recurrence = recurrence

    // A name such as "weekly" is not the format's own, and means a fixed schedule.
    let hasOwnDays = recurrence.chosenDays != nil && recurrence != .weekdays
    let isName = count == nil && letters.count > 1 && !hasOwnDays
    origin = text.hasPrefix("+") || isName ? .due : .done
  }

  package var text: String {
    let sign = origin == .due ? "+" : ""
    guard case .every(let count, let unit) = recurrence.step else {
      return sign + (recurrence == .weekdays ? "1\(Self.workingDay)" : recurrence.description)
    }
    return "\(sign)\(count)\(unit.rawValue.prefix(1))"
  }
}
