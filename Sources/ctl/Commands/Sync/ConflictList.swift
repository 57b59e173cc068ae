import Core

/// Each conflict with both its versions, and the commands that keep either.
struct ConflictList {
  private static let indent: String = "    "
  private static let narrowestText: Int = 20

  let conflicts: [SyncConflict]
  let wording: Wording

  var lines: [String] {
    guard !conflicts.isEmpty else { return ["There are no conflicts."] }
    let blocks = conflicts.map { conflict in
      switch conflict.reason {
      case .edited, .deleted: textLines(conflict)
      case .overlap: overlapLines(conflict)
      case .unfinished: unfinishedLines(conflict)
      }
    }
    return Array(blocks.joined(separator: [""]))
  }

  private func textLines(_ conflict: SyncConflict) -> [String] {
    let isDeleted = conflict.reason == .deleted
    var lines = [Self.heading(for: conflict).sentenceCased.styled(.bold)]
    lines.append("  Current\(origin(of: conflict.current)):")
    lines += quote(conflict.current.text, ifNone: isDeleted ? "(removed)" : "(none)")
    lines.append("  Other\(origin(of: conflict.other)):")
    lines += quote(conflict.other.text, ifNone: "(none)")
    lines.append("  To keep the current one:  ctl sync keep \(conflict.id) current")
    lines.append("  To keep the other one:    ctl sync keep \(conflict.id) other")
    return lines
  }

  private static func heading(for conflict: SyncConflict) -> String {
    let name = conflict.number.map { "\(conflict.noun) #\($0)" } ?? "a \(conflict.noun)"
    let record = name + (conflict.label.map { " (\($0.sanitized))" } ?? "")
    let isNote = conflict.field != nil && conflict.field != "text"
    guard conflict.reason == .deleted else {
      return "\(isNote ? "the note on " : "")\(record) was changed on two machines."
    }
    return "\(record) was changed on one machine, and was removed on another."
  }

  /// A fast's number is another on each machine, so the commands go by the conflict's id.
  private func overlapLines(_ conflict: SyncConflict) -> [String] {
    let keep = "ctl sync keep \(conflict.id)"
    return [
      "Two fasts overlap. Both are kept until you choose, or correct one.".styled(.bold),
      "  Earlier: \(name(ofFast: conflict.current))",
      "  Later:   \(name(ofFast: conflict.other))",
      "  To keep only the earlier:   \(keep) earlier",
      "  To keep only the later:     \(keep) later",
      "  To leave both as they are:  \(keep) both",
    ]
  }

  private func name(ofFast fast: SyncConflict.Version) -> String {
    let subject = fast.number.map { "#\($0) here" } ?? "the fast"
    return "\(subject), \(fast.text ?? "")"
  }

  private func unfinishedLines(_ conflict: SyncConflict) -> [String] {
    var lines = ["A fast has no end, and a later one was started on another machine.".styled(.bold)]
    lines += quote(conflict.other.text, ifNone: "")
    lines.append("  To say when it ended:  ctl sync keep \(conflict.id) until TIME")
    lines.append("  To drop it:            ctl sync keep \(conflict.id) current")
    return lines
  }

  private func origin(of version: SyncConflict.Version) -> String {
    let machine = version.machine.map { ", from \($0.sanitized)" } ?? ""
    return machine + (version.at.map { ", \(wording.time($0))" } ?? "")
  }

  /// The whole text, since the user has to choose by it.
  private func quote(_ text: String?, ifNone placeholder: String) -> [String] {
    guard let text else { return [Self.indent + placeholder.styled(.dim)] }
    let room = Terminal.room(after: Self.indent.count, atLeast: Self.narrowestText)
    return text.lines.flatMap { $0.sanitized.wrapped(to: room) }.map { Self.indent + $0 }
  }
}
