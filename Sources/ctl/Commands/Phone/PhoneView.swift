import Client
import Core
import Host

/// Says how the link to the phone stands.
struct PhoneView {
  private let phone: Phone
  private let details: PhoneReport.Details
  private let wording: Wording

  init(report: PhoneReport) throws {
    wording = try Connection().wording()
    phone = report.phone
    details = report.details
  }

  /// A paragraph each.
  var sentences: [String] {
    var sentences = [standing]
    if let alertAt = details.alertAt {
      sentences.append("The goal alert waits on the server, for \(wording.time(alertAt)).")
    }
    if let time = details.alertInRangeAt {
      sentences.append(
        """
        The goal is over three days ahead. For its alert, this machine has to be online once after \
        \(wording.time(time)).
        """)
    }
    if let reminderAt = details.reminderAt {
      sentences.append("The reminder waits on the server, for \(wording.time(reminderAt)).")
    }
    if let problem { sentences.append(problem) }
    if let gap = details.gap {
      sentences.append("\(gap.sentence(wording)) \(TapGap.cure)".followed(by: TapGap.hints))
    }
    return sentences + withdrawals
  }

  var afterUnpairing: String {
    let done = "Unpaired. You can unsubscribe in the app."
    guard withdrawals.isEmpty else { return ([done] + withdrawals).joined(separator: "\n") }
    guard phone.status != .leaving else { return done }
    return """
      \(done) No alert or tap waits on the server any more. What it has delivered stays in its \
      cache, usually for half a day, and in the app until you delete it there.
      """
  }

  /// Why a setup or a check has not ended well.
  var reasonForNoSuccess: String? {
    switch phone.status {
    case .ready: nil
    case .failed: problem
    case .checking: "The server has not answered yet. \"ctl phone\" will show how it went."
    case .unset, .leaving: "The phone was unpaired meanwhile."
    }
  }

  var tapLines: [String] {
    guard !details.taps.isEmpty else { return [] }
    var table = Table([.left("Tapped"), .left("Button"), .text("Outcome")])
    for tap in details.taps {
      let outcome = tap.fate.phrase(isOpen: tap.isOpen)
      table.add([wording.stamp(wording.zone.local(tap.at)), tap.button.label, outcome])
    }
    return table.lines + waysToUseTaps
  }

  /// For each tap that was not applied, a command that has its time.
  private var waysToUseTaps: [String] {
    let unused = details.taps.filter(\.isUnused)
    guard !unused.isEmpty else { return [] }
    var lines = [""]
    if unused.contains(where: \.isOpen) {
      lines.append(
        "One that is not applied yet is tried again when other machines' changes arrive.")
    }
    return lines + ["To use one yourself:"] + unused.map { "  " + command(using: $0) }
  }

  private func command(using tap: PhoneReport.ShownTap) -> String {
    let time = wording.zone.local(tap.at).dayAndMinute.shellWord
    return switch (tap.button, tap.fast) {
    case (.start, let number?): "ctl history edit \(number) --start \(time)"
    case (.finish, let number?): "ctl history edit \(number) --end \(time)"
    case (.start, nil) where tap.fate == .alreadyRunning: "ctl stop END && ctl start --at \(time)"
    case (.start, nil): "ctl history add \(time) END"
    case (.finish, nil): "ctl history add START \(time)"
    }
  }

  private var standing: String {
    guard let server = phone.server else {
      return phone.status == .checking ? "Pairing." : Refusal.notPaired.withCommands
    }
    let paired = "Paired through \(server.host)."
    if phone.status == .checking { return "\(paired) Checking it now." }
    guard details.isUpToDate else { return "\(paired) A change has yet to reach the server." }
    return phone.status == .ready ? "\(paired) The phone is up to date." : paired
  }

  private var problem: String? {
    guard let error = phone.error else { return nil }
    return "\(error) \(phone.cure ?? "")".followed(by: phone.hints).sanitized
  }

  private var withdrawals: [String] {
    details.withdrawalErrors.map { "\(PhoneReport.notWithdrawn) \($0.sanitized)" }
  }
}

extension PhoneReport {
  static let notWithdrawn: String = """
    The messages of the old pairing are not withdrawn yet, so its alert may still come. Vigil keeps \
    trying for up to three days.
    """
}
