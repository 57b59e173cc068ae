// The answers that only the daemon can give.

/// The answer to the `version` query.
package struct VersionReport: Fielded {
  package static let blank = VersionReport(format: 0)
  package static let fields: [Field<VersionReport>] = [
    Field("version", \.release), Field("protocol", \.wire), Field("format", \.format),
  ]

  package private(set) var release = Version.release
  private var wire = Version.wire
  /// The database's.
  private var format: Int

  package init(format: Int) {
    self.format = format
  }
}

/// One row of the answer to the `log` query.
package struct LoggedChange: Fielded {
  package static let blank = LoggedChange()
  package static let fields: [Field<LoggedChange>] = [
    Field("rev", \.rev), Field("at", \.at), Field("cause", \.cause), Field("summary", \.summary),
    Field(derived: "text") { $0.text }, Field("events", \.events), Field("undoable", \.isUndoable),
    Field("unreadable", \.isUnreadable, sparse: true), Field("label", \.label, sparse: true),
  ]

  package var rev = 0
  package var at = Instant(seconds: 0)
  package var cause = ""
  package var summary = ""
  package var events: [Event] = []
  package var isUndoable = false
  /// Whether its events could not be read.
  package var isUnreadable = false
  /// What people would call the first record that it changed.
  package var label: String?
}

/// The answer to the `health` query.
package struct HealthReport: Fielded {
  package struct Database: Fielded {
    package static let blank = Database()
    package static let fields: [Field<Database>] = [
      Field("path", \.path), Field("lastBackup", \.lastBackup), Field("backupError", \.backupError),
      Field("setAside", \.setAside, sparse: true), Field("error", \.error, sparse: true),
    ]

    package var path: String?
    package var lastBackup: Instant?
    package var backupError: String?
    package var setAside: SetAsideRows?
    /// Why it cannot be opened.
    package var error: String?
  }

  package struct Notifications: Fielded {
    package static let blank = Notifications()
    package static let fields: [Field<Notifications>] = [
      Field("bus", \.bus), Field("waiting", \.waiting), Field("error", \.error),
    ]

    package var bus: String?
    package var waiting = 0
    package var error: String?
  }

  package struct HookFailure: Fielded {
    package static let blank = HookFailure(hook: "", at: Instant(seconds: 0), error: "")
    package static let fields: [Field<HookFailure>] = [
      Field("hook", \.hook), Field("at", \.at), Field("error", \.error),
    ]

    package var hook: String
    package var at: Instant
    package var error: String

    package init(hook: String, at: Instant, error: String) {
      self.hook = hook
      self.at = at
      self.error = error
    }
  }

  package static let blank = HealthReport()
  package static let fields: [Field<HealthReport>] = [
    Field("version", \.version),
    Field("pid", \.pid),
    Field("connections", \.connections),
    Field("database", \.database),
    Field("utcOffset", \.utcOffset),
    Field("configurationProblems", \.configurationProblems),
    Field("configurationIsCurrent", \.isConfigurationCurrent),
    Field("configurationFolder", \.configurationFolder),
    Field("notifications", \.notifications),
    Field("hookFailures", \.hookFailures),
  ]

  package var version = ""
  package var pid = 0
  package var connections = 0
  package var database = Database.blank
  package var utcOffset: Int?
  package var configurationProblems: [String] = []
  package var isConfigurationCurrent = true
  package var configurationFolder: String?
  package var notifications = Notifications.blank
  package var hookFailures: [HookFailure] = []
}

/// The database's rows that could not be read.
package struct SetAsideRows: Fielded {
  package struct Row: Fielded {
    package static let blank = Row(kind: "", key: "", reason: "")
    package static let fields: [Field<Row>] = [
      Field("kind", \.kind), Field("key", \.key), Field("reason", \.reason),
    ]

    package var kind: String
    package var key: String
    package var reason: String

    package init(kind: String, key: String, reason: String) {
      self.kind = kind
      self.key = key
      self.reason = reason
    }
  }

  package static let blank = SetAsideRows(count: 0, rows: [])
  package static let fields: [Field<SetAsideRows>] = [
    Field("count", \.count), Field("rows", \.rows),
  ]

  package var count: Int
  /// The first few.
  package var rows: [Row]

  package init(count: Int, rows: [Row]) {
    self.count = count
    self.rows = rows
  }
}
