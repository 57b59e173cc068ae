import Core
import Harness

private let dayCount: Int = 3650
private let runsPerDay: Int = 8
private let projectCount: Int = 20

/// Times the daily commands with ten years of tracked time, beside timewarrior with the same.
func measureTracking() throws {
  let sandbox = try Sandbox()
  try fillTimewarrior(in: sandbox)
  try sandbox.shell("timew export > runs.json")
  let importing = try sandbox.time(["ctl import --timer track runs.json"], runs: 1)[0]
  try report("Ten years of tracked time: importing it", importing, limit: 5)

  let peers: KeyValuePairs<String, String> = [
    "ctl timesheet": "timew summary :week",
    "ctl timesheet last year --by tag": "timew summary :lastyear",
  ]
  for (ours, theirs) in peers {
    let times = try sandbox.time([ours, theirs], runs: 20, warmups: 2)
    try compare(
      "Ten years of tracked time: `\(ours)`", times[0], "`\(theirs)`", times[1], limit: 1.5)
  }

  try Workload.fill(sandbox, fasts: dayCount, todos: 10_000, entries: 10_000)
  try sandbox.ctl("todo", "last", "start")
  for command in ["ctl", "ctl todo last", "ctl search quince"] {
    let time = try sandbox.time([command], runs: 20, warmups: 2)[0]
    try report("Ten years of everything: `\(command)`", time, limit: 0.05)
  }
}

/// Writes timewarrior's files, one for each month, with eight runs on every day.
private func fillTimewarrior(in sandbox: Sandbox) throws {
  let lastMidnight = Instant.now.seconds / Day.length * Day.length
  var linesByMonth: [String: [String]] = [:]
  for index in 0..<dayCount * runsPerDay {
    let daysAgo = dayCount - index / runsPerDay
    let hour = 8 + index % runsPerDay
    let start = Instant(seconds: lastMidnight - daysAgo * Day.length + hour * Length.hour)
    let end = start + 50 * Length.minute
    let month = String(start.description.prefix("2025-03".count))
    let line = "inc \(start.compact) - \(end.compact) # project\(index % projectCount)\n"
    linesByMonth[month, default: []].append(line)
  }

  try sandbox.shell("mkdir -p .timewarrior/data; touch .timewarrior/timewarrior.cfg")
  for (month, lines) in linesByMonth {
    try sandbox.write(lines.joined(), to: ".timewarrior/data/\(month).data")
  }
}
