import Core

/// Each conflict with both its versions, and the commands that keep either.
struct ConflictList {
  private static let indent: String = "    "
  private static let narrowestText: Int = 20

  let conflicts: [SyncConflict]
  private let wording: Wording = .current()

  init(conflicts: [SyncConflict]) {
    self.conflicts = conflicts
  }

  var lines: [String] {
    guard !conflicts.isEmpty else { return ["There are no conflicts."] }
    let blocks = conflicts.map { $0.reason == .overlap ? overlapLines($0) : textLines($0) }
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
    let record = conflict.number.map { "\(conflict.noun) #\($0)" } ?? "a \(conflict.noun)"
    let isNote = conflict.field != "text"
    guard conflict.reason == .deleted else {
      return "\(isNote ? "the note on " : "")\(record) was changed on two machines."
    }
    return
      "\(record) \(isNote ? "got a note" : "was changed") on one machine, and was removed on another."
  }

  private func overlapLines(_ conflict: SyncConflict) -> [String] {
    var lines = ["Two fasts overlap. Both are kept.".styled(.bold)]
    for fast in [conflict.current, conflict.other] {
      guard let number = fast.number else {
        lines.append("  The fast, \(fast.text ?? "")")
        lines.append(Self.indent + "To correct or drop it:  ctl adjust TIME, or ctl cancel")
        continue
      }
      lines.append("  #\(number), \(fast.text ?? "")")
      lines.append(
        Self.indent
          + "To correct or drop it:  ctl history edit \(number), or ctl history rm \(number)")
    }
    lines.append("  To leave both as they are:  ctl sync keep \(conflict.id) both")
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
