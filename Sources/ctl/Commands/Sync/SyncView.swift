import Core
import Host
import Posix

/// How sync stands, in words.
struct SyncView {
  /// How many refused files are named.
  private static let fileLimit: Int = 10

  let report: SyncReport

  private var details: SyncReport.Details { report.details }
  private var target: String { details.target?.description ?? "" }

  var error: String? { report.sync.error?.followed(by: report.sync.hints).sanitized }
  private var refusal: String? { details.refusal?.followed(by: details.refusalHints).sanitized }

  init(report: SyncReport) {
    self.report = report
  }

  init(json: JSON) throws {
    report = try SyncReport(json: json)
  }

  /// `opening` begins the sentence that names the target, as "Synced" does.
  func print(opening: String, _ wording: Wording) throws {
    guard details.target != nil else {
      let failure = refusal.map { "The last try failed: \($0)" }
      let standing = report.sync.status == .joining ? progress : Refusal.noSync.withCommands
      return try Terminal.say(
        [standing, failure, strayKeyRemark].compactMap(\.self).joined(separator: "\n"))
    }
    try Terminal.say(standing(opening: opening, wording).joined(separator: "\n"))
    try Terminal.print([""] + machineLines(wording))
    let remarks = remarks + fileRemarks + [otherKeyRemark].compactMap(\.self)
    if !remarks.isEmpty { try Terminal.say("\n" + remarks.joined(separator: "\n")) }
  }

  /// What the daemon is doing for a command that waits.
  var progress: String {
    if let progress = details.progress { return progress + "…" }
    let isUploading = details.unsent > 0 && report.sync.status != .joining
    return isUploading ? "Uploading \(details.unsent.counted("record"))…" : "Syncing…"
  }

  func reasonForNoSuccess(of intent: SyncIntent) -> String? {
    if let refusal { return "\(refusal) Nothing has changed here." }
    guard details.target != nil else { return "Sync was left meanwhile." }
    guard let error else { return nil }
    guard intent != .runRound else { return error + (strayKeyRemark.map { "\n" + $0 } ?? "") }
    return """
      Sync is set up, but this machine's records have not gone out: \(error) \
      "ctl sync now" tries again, and "ctl sync code" shows the join code.
      """
  }

  /// For a report from before leaving.
  var afterLeaving: String {
    if details.wipedTarget != nil { return "The key that the wipe had kept is removed." }
    guard details.target != nil else { return "Nothing changed: sync is not set up." }
    var lines = [
      "This machine no longer syncs, and its key is removed.",
      "Its records stay, and so do the target's files.",
      "If it joins again, what you change or remove here until then reaches the others.",
    ]
    if details.unsent > 0 {
      lines.append("Changes to \(details.unsent.counted("record")) had not gone out.")
    }
    if report.sync.conflicts > 0 {
      lines.append("The machines that still sync have the conflicts that were open.")
    }
    return lines.joined(separator: "\n")
  }

  private func standing(opening: String, _ wording: Wording) -> [String] {
    var lines: [String] = []
    if let error {
      let since = report.sync.failingSince.map { " since \(wording.time($0))" } ?? ""
      lines = ["Sync through \(target) has been failing\(since).", error]
    } else {
      lines = ["\(opening) through \(target)."]
    }
    if details.unsent > 0 {
      lines.append("Still to go out: changes to \(details.unsent.counted("record")).")
    } else if report.sync.error == nil {
      let behind = details.machines.filter { $0.hasCaughtUp == false }.map(\.name.sanitized)
      let unread = behind.isEmpty ? "" : " The latest is not yet read by \(behind.listed("and"))."
      lines.append("Every change here has gone out.\(unread)")
    }
    if !details.isAutomatic {
      lines.append("Only \"ctl sync now\" runs a round, as auto = no says.")
    }
    return lines
  }

  private func machineLines(_ wording: Wording) -> [String] {
    var table = Table([.left("Machine"), .left("Last heard from"), .left("Changes from here")])
    let machines = details.machines.sorted { first, second in first.heard > second.heard }
    for machine in machines.filter(\.isThis) + machines.filter({ !$0.isThis }) {
      let name = machine.name + (machine.isThis ? " (this one)" : "")
      let isAhead = machine.heard > wording.now + 5 * Length.minute
      let heard = wording.time(machine.heard) + (isAhead ? ", by a clock that is ahead" : "")
      let reading = machine.hasCaughtUp.map { $0 ? "all read" : "not all read" }
      table.add([name, heard, reading ?? (machine.needsUpgrade ? "not known" : "")])
    }
    return table.lines
  }

  /// What the user may want to see to.
  var remarks: [String] {
    let conflicts = report.sync.conflictProblem.map { $0.message.followed(by: $0.hints) }
    var remarks = [conflicts, strayKeyRemark].compactMap(\.self) + machineRemarks
    if let refusal {
      remarks.append(
        "The last setup, join or rekey failed, so this one stays: \(refusal)")
    }
    if details.isAloneBesideAnotherKey {
      remarks.append(
        """
        No other machine has this key yet, and the target has files under another. \
        Machines sync once "ctl sync join" has given them all one code.
        """)
    }
    if details.isPurgePending {
      remarks.append("The target may hold purged text until the next round has worked.")
    }
    if details.waiting > 0 {
      remarks.append(
        """
        Changes to \(details.waiting.counted("record")) are kept, and cannot be shown until more \
        files arrive or Vigil is upgraded.
        """)
    }
    return remarks
  }

  private var machineRemarks: [String] {
    let missingFiles = details.machines.filter(\.isMissingFiles).map { machine in
      """
      \(machine.name.sanitized) is being heard from, but has not read the latest changes from \
      here. If that lasts, check what carries the files to it.
      """
    }
    let upgrades = details.machines.filter(\.needsUpgrade).map { machine in
      "\(machine.name.sanitized) merges by older rules, and is due for an upgrade."
    }
    return missingFiles + upgrades
  }

  var strayKeyRemark: String? {
    let folder = SyncKeyFile.folder(in: Places.data)
    let paths = details.strayKeys.map { SyncKeyFile.path(of: $0, in: folder) }
    guard let path = paths.last(where: Files.exists) else { return nil }
    if let wiped = details.wipedTarget {
      return """
        A wipe has taken this machine out of the sync. Its key is still here, and \
        "ctl sync join \(wiped.description.shellWord) < \(path.shellWord)" joins again. \
        "ctl sync leave" removes the key.
        """
    }
    let command = "ctl sync join \(target.nonEmpty?.shellWord ?? "TARGET") < \(path.shellWord)"
    let placeholder = target.isEmpty ? ", where TARGET is that sync's folder or address" : ""
    return """
      This store is from before a setup, join or rekey, as after a restore. That key is still \
      here, and "\(command)" goes on with it\(placeholder). If you do not need it, remove that file.
      """
  }

  var fileRemarks: [String] {
    let files = details.refusedFiles.filter { $0.fault != .otherKey }
    var remarks = files.prefix(Self.fileLimit).map { file in
      let fate = file.goneSince == nil ? "" : " It has since been replaced or removed."
      return "Refused \(file.name.sanitized), which \(file.fault?.phrase ?? "").\(fate)"
    }
    if files.count > Self.fileLimit { remarks.append("And \(files.count - Self.fileLimit) more.") }
    return remarks
  }

  private var otherKeyRemark: String? {
    let files = details.filesUnderOtherKeys
    guard !files.isEmpty else { return nil }
    let names = files.listed(atMost: Self.fileLimit, naming: \.name.sanitized)
    let sentence = "Under another key, and left alone: \(names)."
    // To a machine that has been shut out, these are the files in use.
    guard report.sync.error == nil else { return sentence }
    return sentence + " Such a file can be removed once all your machines are listed above."
  }
}

extension SyncReport.Details {
  fileprivate var filesUnderOtherKeys: [TargetFile] {
    refusedFiles.filter { $0.fault == .otherKey }
  }

  /// As when the second machine has run `setup` in place of `join`.
  var isAloneBesideAnotherKey: Bool { machines.count == 1 && !filesUnderOtherKeys.isEmpty }
}
