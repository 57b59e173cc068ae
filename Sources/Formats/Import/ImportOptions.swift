import Core

extension Import {
  /// What the file cannot say for itself.
  package struct Options: Sendable {
    package let now: Instant
    /// The zone of times that have no offset.
    package let zone: Zone
    /// Finds a zone that the file names, such as `America/New_York`.
    package var namedZone: @Sendable (String) throws -> Zone? = { _ in nil }
    /// The goal of fasts that have none.
    package var goal: Int?
    /// Which of timewarrior's intervals, or of a table's rows, to take.
    package var tag: String?
    /// Whether timewarrior's intervals are tracked time, and not fasts.
    package var isTrackedTime = false
    package var dateOrder: DateOrder?
    /// The format to read the file in, even if nothing in it says so.
    package var format: Format?
    /// The unit of readings that have none.
    package var unit: String?
    /// What a table's readings are of.
    package var kind: String?
    /// The level from 1 to 5 of each of Daylio's moods that the user has named, in lower case.
    package var moods: [String: Int] = [:]
    /// The titles or numbers that the user gave for a table's columns.
    package var columns: [ColumnRole: String] = [:]

    package init(now: Instant, zone: Zone) {
      self.now = now
      self.zone = zone
    }
  }

  /// What the user can say that a column holds.
  package enum ColumnRole: String, CaseIterable, Sendable {
    case start
    case end
    case length
    case goal
    case date
    case value
    case note
  }
}

extension Import.Options {
  /// An option that only some formats have a use for.
  fileprivate enum Name: Hashable {
    case goal, tag, timer, dates, unit, kind, moods
    case column(Import.ColumnRole)

    var spelling: String {
      if case .column(let role) = self { return "--\(role.rawValue)-column" }
      return "--\(self)"
    }

    /// Without such an option, rows would be imported that the user meant to leave out.
    var selectsRows: Bool { self == .tag || self == .kind }
  }

  private var given: [Name] {
    let values: KeyValuePairs<Name, Bool> = [
      .goal: goal != nil, .tag: tag != nil, .timer: isTrackedTime, .dates: dateOrder != nil,
      .unit: unit != nil,
      .kind: kind != nil, .moods: !moods.isEmpty,
    ]
    let roles = Import.ColumnRole.allCases.filter { columns[$0] != nil }
    return values.filter(\.value).map(\.key) + roles.map(Name.column)
  }

  /// A note on each option that a format has no use for, or a refusal if one selects rows.
  ///
  /// In a file of nothing but fasts, `--tag fast` has nothing to leave out.
  package func notesOnUnused(by format: Import.Format) throws -> [String] {
    guard format != .empty else { return [] }
    return try given.filter { !format.options.contains($0) }.map { name in
      let reason = "does not apply to a file that is read as \(format)"
      guard name != .timer else {
        throw Refusal.invalid("--timer track \(reason). It is for the JSON of \"timew export\".")
      }
      let isOfFasts = format.options.contains(.goal)
      guard name.selectsRows, !(name == .tag && isOfFasts) else {
        return "\(name.spelling) is not used, since it \(reason)."
      }
      throw Refusal.invalid("\(name.spelling) \(reason). Leave it out to import the whole file.")
    }
  }
}

extension Import.Format {
  fileprivate var options: [Import.Options.Name] {
    let tables: [Import.Options.Name] = [.tag, .dates, .column(.date), .column(.note)]
    return switch self {
    case .csv, .json, .zeroCSV, .fastTrack:
      tables + [.goal, .column(.start), .column(.end), .column(.length), .column(.goal)]
    case .events: tables + [.goal, .column(.goal)]
    case .measurements, .garmin, .samsungHealth, .trale: tables + [.unit, .kind, .column(.value)]
    case .zeroJSON: [.goal, .dates, .unit]
    case .sunrise, .fastTimes: [.goal, .dates]
    case .timewarrior: [.goal, .dates, .tag, .timer]
    case .appleHealth: [.kind]
    case .daylio: [.dates, .moods]
    case .jrnl, .jrnlJSON, .dayOne, .taskwarrior: [.dates]
    case .vigil, .todoText, .calendar, .empty: []
    }
  }
}
