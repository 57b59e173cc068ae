import Client
import Core

extension Subcommand {
  static let status: Subcommand = Subcommand(
    name: "status", summary: "Shows a timer's progress, and the day around it.",
    options: [.timer, .json],
    examples: ["ctl status", "ctl status --json | jq .remaining"]
  ) { invocation in
    let connection = try Connection()
    let request = JSON.null.with("query", "status").with("timer", invocation[.timer]?.json).line
    let unsent = request.dropFirst(connection.send(request[...]) ?? 0)
    // While the daemon wakes and answers, what the reply will need is loaded.
    let wording = Wording.current()
    _ = (wording.today, GoalTimer.fields)
    let json = try JSON(reply: connection.exchange(Array(unsent))).accepted()["value"]
    guard !invocation.has(.json) else { return try Terminal.print(json) }
    let status = try TimerStatus(json: json)
    var lines = [status.headline(wording)] + status.facts(wording, withSeconds: status.showsSeconds)
    for (name, other) in json["others"].object ?? JSONObject() {
      let timer = try GoalTimer(key: name, json: other)
      lines.append(
        "Also \(timer.phase.rawValue): \(name.sanitized), \(Length.text(timer.elapsed(at: wording.now))) of \(Length.text(timer.goal))"
      )
    }
    try Terminal.print(lines)
  }
}

extension TimerStatus {
  var title: String { timer.isFast ? "Fast" : timer.name.sanitized }

  /// A short timer is shown to the second.
  var showsSeconds: Bool { timer.goal < 3600 }

  fileprivate func headline(_ wording: Wording) -> String {
    let mood = mood(at: wording.now)
    guard timer.phase != .idle else {
      return
        "\(title.styled(.bold)) idle. To start: ctl send start\(timer.isFast ? "" : " timer=NAME")"
    }
    let cells = bar(
      width: min(30, max((Terminal.width ?? 80) - title.width - 20, 5)), at: wording.now)
    let style: Terminal.Style = timer.remaining(at: wording.now) == 0 ? .green : .blue
    return
      "\(title.styled(.bold)) \(cells.styled(style)) \(percent(at: wording.now))% \(mood == "reached" ? "goal reached" : mood)"
  }

  /// The lines of `status`, which are also a bar's tooltip.
  func facts(_ wording: Wording, withSeconds: Bool) -> [String] {
    func row(_ label: String, _ placeholder: String, _ remark: String) -> String {
      label.padded(to: 11) + value(of: placeholder, wording).padded(to: 7) + "  " + remark
    }
    let (suffix, goal) = (withSeconds ? "_seconds" : "", Length.text(timer.goal))
    var rows = [row("Goal", "goal", "")]
    if let start = timer.start {
      rows = [
        row(
          "Elapsed", "elapsed" + suffix,
          "from \(wording.time(start))" + (timer.end.map { " to \(wording.time($0))" } ?? ""))
      ]
      let target =
        timer.goalAt.map {
          "\(goal) goal \($0 > wording.now ? "falls" : "fell") \(wording.time($0))"
        } ?? "\(goal) goal"
      rows.append(
        timer.isActive
          ? row("Remaining", "remaining" + suffix, target)
          : row("Goal", "goal", timer.goalReached ? "met" : ""))
    }
    if let lastEnd {
      rows.append(row("Since last", "since", "the last fast ended \(wording.time(lastEnd))"))
    }
    if let windowEnd {
      rows.append(
        row(
          "Window", "window",
          "the eating window \(windowEnd > wording.now ? "ends" : "ended") \(wording.time(windowEnd))"
        ))
    }
    if timer.sharingStatus != .notShared {
      rows.append(timer.sharingStatus == .shared ? "Shared with friends" : "Sharing…")
    }
    if let error = timer.sharingError { rows.append("Not shared: \(error.sanitized)") }
    return rows.map(\.trimmed)
  }
}
