import Core

/// The records in a file from another app, or in one of Vigil's own exports, and an account of all
/// else that the file holds.
///
/// The format is recognised by the content. A row that cannot be read is skipped and named, while
/// a doubt about the whole file refuses it. Reading the same file again gives the same ids, which
/// is how the store knows what it already has. An id comes from what is written in the row, and not
/// from the zone that it is read in. A ``ZonelessRow`` has the one that earlier releases gave it.
package struct Import {
  /// Every format, in the order in which they are tried. The first that takes the file reads it.
  private static let formats: [any ImportFormat] = [
    TodoListFormat(when: .declared),
    JournalFormat(when: .declared),
    // Its entries may quote any other format. It begins with a bracket, and so can a file that is
    // not read, so both have their turn before a file is taken for JSON.
    JournalFormat(when: .firstLineIsInBrackets),
    AppleHealthFormat(),
    DaylioFormat(),
    GarminFormat(),
    SamsungHealthFormat(),
    TraleFormat(),
    TableFormat(when: .declared),
    UnreadFormat(),

    CalendarFormat(),
    VigilFormat(),
    ZeroFormat(),
    DayOneFormat(),
    TaskwarriorFormat(),
    JournalJSONFormat(),
    EpochFormat.sunrise,
    EpochFormat.fastTimes,
    TimewarriorFormat(),
    TableFormat(when: .recognised),

    // These two go by the weakest signs.
    JournalFormat(when: .recognised),
    TodoListFormat(when: .recognised),
  ]

  package let format: Format
  package var rows: [any Row] = []
  package var skippedRows: [SkippedRow] = []
  /// How many rows only repeat an earlier one of the file, by their part of the state.
  package var repeats: [String: Int] = [:]
  /// The sections, columns and the like that were not imported.
  package var omissions: [String] = []
  /// What had to be taken for granted about the file as a whole, such as its zone.
  package var guesses: [String] = []
  /// What had to be decided about single rows, such as which of a repeated hour was meant.
  package var remarks: [String] = []

  /// Each row that was left out, with its reason.
  package var skipped: [String] { skippedRows.map { "\($0.place): \($0.reason)" } }

  /// Whether the file holds something, and none of it could be read.
  package var isFailure: Bool { rows.isEmpty && !(skippedRows.isEmpty && omissions.isEmpty) }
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
        guard result.rows.count <= Limit.records else { throw Refusal.tooManyRecords }
        self = result
        guesses += try options.notesOnUnused(by: result.format)
        return
      }
    }
    if let table = try file.tables.likeliestTable() { throw table.notUnderstood }
    throw Refusal.invalid(
      """
      The format is not one that Vigil knows, and "ctl import --help" lists those. A table needs a \
      header and separators, or else its columns' numbers, as in --date-column 1 --value-column 2. \
      For a plain list of to-dos add --format todotxt, and for a journal --format jrnl.
      """)
  }

  /// A row that was left out.
  package struct SkippedRow {
    /// As in `line 3`.
    package let place: String
    package let reason: String
    /// The part of the state that it would have gone to.
    package let kind: String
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
    /// A list of objects, read as a table of fasts.
    case json
    /// A table of weights, or of other readings.
    case measurements
    /// A table with a row for each start and each stop of a fast.
    case events
    case appleHealth = "apple-health"
    case garmin
    case samsungHealth = "samsung-health"
    case trale
    case daylio
    case dayOne = "dayone"
    case taskwarrior
    case todoText = "todotxt"
    case calendar = "ics"
    case jrnl
    case jrnlJSON = "jrnl-json"
    /// A JSON list with nothing in it.
    case empty

    package var description: String { rawValue }
  }
}
