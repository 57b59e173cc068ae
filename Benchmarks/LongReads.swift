import Harness

/// Shell commands that read much of a large store.
private let longReads: [String] = [
  "ctl export",
  "ctl get",
  "ctl journal search quince",
  "ctl journal search tea --all --json",
  "ctl todo list --all --json",
  "ctl history --json",
  "ctl stats --by month",
  "ctl tags",
]

/// Shows that long reads of a hundred years' data hold up neither other clients nor alerts.
func measureLongReads() throws {
  let sandbox = try Sandbox()
  try Workload.fill(sandbox, fasts: 36_500, todos: 100_000, entries: 100_000)
  let round = longReads.map { command in command + " >/dev/null" }.joined(separator: "; ")

  let oneRound = try sandbox.spawn(["sh", "-ec", round])
  let slowest = try slowestReply(of: sandbox, until: oneRound)
  try report("A hundred years: the slowest reply during long reads", slowest, limit: 0.05)

  let manyRounds = try sandbox.spawn(["sh", "-ec", "while true; do \(round); done"])
  let lateness = try worstLateness(ofGoalsIn: sandbox)
  try manyRounds.stop()
  try report("A hundred years: a goal's event during long reads", lateness, limit: 0.05)
}
