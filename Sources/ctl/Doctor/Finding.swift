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
    case phone
    case sync
  }

  private static let verdictWidth: Int = 8
  private static let subjectWidth: Int = 15
  private static let narrowestText: Int = 30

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
    let indent = Self.verdictWidth + Self.subjectWidth
    let room = Terminal.room(after: indent, atLeast: Self.narrowestText)
    let texts = [detail, cure].compactMap { $0?.sanitized }
    let textLines = texts.flatMap { $0.wrappedMessage(to: room) }
    let lines = textLines.lined(upAfter: subject.rawValue.padded(to: Self.subjectWidth))

    let mark = verdict.rawValue.padded(to: Self.verdictWidth)
    return lines.enumerated().map { index, line in
      (index == 0 ? mark.styled(verdict.style) : "".padded(to: mark.width)) + line
    }
  }
}
