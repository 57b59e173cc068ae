import Core

/// The records in a file from another app, or in one of Vigil's own exports.
///
/// The format is recognised by the content. A row that cannot be read is skipped and named, while
/// a doubt about the whole file refuses it. Reading the same file again gives the same ids, which
/// is how the store knows what it already has.
package struct Import {
  /// Every format, in the order in which they are tried. The first that takes the file reads it.
  private static let formats: [any ImportFormat] = [
    TodoListFormat(when: .declared),
    // A journal begins with a bracket, so it must have its turn before a file is taken for JSON.
    JournalFormat(linesAllowedAbove: 0),

    CalendarFormat(),
    VigilFormat(),
    ZeroFormat(),
    TaskwarriorFormat(),
    EpochFormat.sunrise,
    EpochFormat.fastTimes,
    TimewarriorFormat(),
    UnknownJSONFormat(),

    TableFormat(),
    // These two go by the weakest signs.
    JournalFormat(linesAllowedAbove: 3),
    TodoListFormat(when: .recognised),
  ]

  package let format: Format
  package let rows: [any Row]
  /// Each row that was left out, with its reason.
  package let skipped: [String]
  /// What had to be decided, such as which of a repeated hour was meant.
  package let remarks: [String]
}

extension Import {
  /// Reads a file's text, in whichever format it is.
  package init(_ text: String, _ options: Options) throws {
    guard text.utf8.contains(where: { !$0.isBlank }) else {
      throw Refusal.invalid("The file is empty.")
    }
    let file = ImportFile(text, options)
    for format in Self.formats {
      if let result = try format.read(file) {
        self = result
        return
      }
    }
    throw Refusal.invalid(
      """
      The format is not one that Vigil knows. A CSV needs a header with start and end columns; \
      for a plain list of to-dos add --format todotxt.
      """)
  }

  /// What the file cannot say for itself.
  package struct Options: Sendable {
    package let now: Instant
    /// The zone of times that have no offset.
    package let zone: Zone
    /// The goal of fasts that have none.
    package var goal: Int?
    /// Which timewarrior intervals are fasts.
    package var tag: String?
    package var dateOrder: DateOrder?
    /// Reads the file as todo.txt even if nothing in it says so.
    package var isTodoList: Bool = false

    package init(now: Instant, zone: Zone) {
      self.now = now
      self.zone = zone
    }
  }

  /// What a file was read as. People and scripts see the raw values.
  package enum Format: String, CaseIterable, Coded, CustomStringConvertible {
    case vigil
    case zeroJSON = "zero-json"
    case zeroCSV = "zero-csv"
    case fastTrack = "fasttrack"
    case sunrise
    case fastTimes = "fasttimes"
    case timewarrior
    case csv
    case taskwarrior
    case todoText = "todotxt"
    case calendar = "ics"
    case jrnl
    /// A JSON list with nothing in it.
    case empty

    package var description: String { rawValue }
  }
}
