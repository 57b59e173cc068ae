import Core

/// The todo.txt format, which has one to-do on each line:
///
///     x 2026-03-02 2026-03-01 Call the bank +money @phone due:2026-03-06
///
/// The format has no escapes. A to-do that it cannot hold as it is, such as one with a line break,
/// is written with percent escapes and ends in ``encodingMarker``. Only such a line carries
/// annotations and extras.
enum TodoText {
  static let encodingMarker: String = "enc:percent"

  /// What stands in front of a value in the words that Vigil reads and writes.
  enum Key: String {
    case due = "due:"
    case dueAt = "dueat:"
    /// A to-do that is done has its priority here, since the `x` takes the place of `(A)`.
    case priority = "pri:"
    /// The threshold, until which it is hidden.
    case wait = "t:"
    case rule = "rec:"
    /// What people who come from Taskwarrior write. It always counts from the due date.
    case taskwarriorRule = "recur:"
    /// The day of the month that a series aims at, on an occurrence in a month that lacks it.
    case repeatDay = "recday:"
    /// The seconds by which a clock change has put this occurrence's time off.
    case repeatShift = "recshift:"
    case annotation = "note:"
    /// Followed by `name:value`.
    case extra = "x-"

    func word(_ value: String) -> String {
      rawValue + value
    }

    func value(in word: String) -> String? {
      word.after(rawValue)
    }
  }

  /// A `+project` or an `@context`. Both become tags.
  struct TagWord {
    /// All that follows the sign.
    let written: String
    let isContext: Bool

    init?(_ word: String) {
      guard let rest = word.after("+") ?? word.after("@"), !rest.isEmpty else { return nil }
      written = rest
      isContext = word.utf8.first == .ascii("@")
    }

    /// Without the punctuation of the sentence that it stands in. That may leave nothing.
    var name: String { Tag.withoutPunctuation(written) }
  }

  /// Reads a date that begins with its year.
  static func day(_ word: String) -> Day? {
    guard word.utf8.prefix("yyyy".count).allSatisfy(\.isDigit) else { return nil }
    return WrittenTime(word, .dayFirst)?.day
  }
}
