import Core

/// One thing that `ctl doctor` found, with what to do about it.
struct Finding {
  enum Verdict: String {
    case ok
    case warning
    case fault

    fileprivate var style: Style {
      switch self {
      case .ok: .green
      case .warning: .yellow
      case .fault: .red
      }
    }
  }

  /// What was checked. Scripts see the raw values.
  enum Subject: String {
    case socket
    case versions
    case units
    case database
    case backups
    case configuration
    case timeZone = "time zone"
    case notifications
    case hooks
    case share
    case weather
    case cloud
  }

  private static let verdictWidth: Int = 8
  private static let subjectWidth: Int = 15

  let verdict: Verdict
  private let subject: Subject
  private let detail: String
  private let cure: String?

  static func ok(_ subject: Subject, _ detail: String) -> Finding {
    Finding(verdict: .ok, subject: subject, detail: detail, cure: nil)
  }

  static func warning(_ subject: Subject, _ detail: String, cure: String? = nil) -> Finding {
    Finding(verdict: .warning, subject: subject, detail: detail, cure: cure)
  }

  static func fault(_ subject: Subject, _ detail: String, cure: String? = nil) -> Finding {
    Finding(verdict: .fault, subject: subject, detail: detail, cure: cure)
  }

  var json: JSON {
    [
      "check": subject.rawValue.json,
      "status": verdict.rawValue.json,
      "detail": detail.json,
      "cure": cure.json,
    ]
  }

  var lines: [String] {
    let mark = verdict.rawValue.padded(to: Self.verdictWidth).styled(verdict.style)
    var lines = [mark + subject.rawValue.padded(to: Self.subjectWidth) + detail.sanitized]
    if let cure {
      lines.append("".padded(to: Self.verdictWidth + Self.subjectWidth) + cure.sanitized)
    }
    return lines
  }
}
