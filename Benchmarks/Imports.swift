import Core
import Harness

/// Times imports: beside Taskwarrior's own, and a very large one beside a small one.
func measureImports() throws {
  try measureTasks()
  try measureExports()
}

private func measureTasks() throws {
  var ours: [Double] = []
  var theirs: [Double] = []
  var release2: [Double] = []
  let file = taskwarriorExport(count: 10_000)
  for _ in 1...5 {
    let sandbox = try Sandbox()
    try sandbox.write(file, to: "tasks.json")
    try sandbox.write("", to: ".taskrc")
    let times = try sandbox.time(["ctl import tasks.json", "task import tasks.json"], runs: 1)
    ours.append(times[0])
    theirs.append(times[1])
    release2 += try Sandbox.release2().time(["ctl import \(sandbox.root)/tasks.json"], runs: 1)
  }
  let work = "Importing 10,000 tasks"
  try compare(work, median(ours), "`task import`", median(theirs), limit: 0.5)
  try compare(work, median(ours), release2: median(release2))
}

/// Tasks as `task export` writes them. One in ten is still pending.
private func taskwarriorExport(count: Int) -> String {
  let tasks = (0..<count).map { index -> JSON in
    let entered = Instant.now - (count - index) * Length.hour
    let task: JSON = [
      "uuid": Identifier.derived(from: "task \(index)").json,
      "description": "Errand number \(index) in town",
      "entry": entered.compact.json,
      "modified": entered.compact.json,
      "project": "home",
      "tags": ["tag\(index % 20)"],
      "status": "pending",
    ]
    if index.isMultiple(of: 10) { return task }
    return task.merging(["status": "completed", "end": entered.compact.json])
  }
  return "[\n" + tasks.map(\.description).joined(separator: ",\n") + "\n]\n"
}

/// What importing a store's export into an empty one takes.
private struct ImportCost {
  let seconds: Double
  /// The most that `ctl` and the daemon each held, added up.
  let kibibytes: Double

  init(years: Int) throws {
    let source = try Sandbox()
    try Workload.fill(source, fasts: years * 365, todos: years * 1000, entries: years * 1000)
    try source.shell("ctl export > export.json")

    var times: [Double] = []
    var peaks: [Double] = []
    for _ in 1...3 {
      let target = try Sandbox()
      let command = "time -f %M -o peak ctl import \(source.root)/export.json"
      times += try target.time([command], runs: 1)
      let clientPeak = try Int(json: JSON(parsing: target.read("peak")))
      peaks.append(Double(clientPeak + (try target.daemon.figure("VmHWM"))))
    }
    seconds = median(times)
    kibibytes = median(peaks)
  }
}

private func measureExports() throws {
  let decade = try ImportCost(years: 10)
  let century = try ImportCost(years: 100)
  let work = "A hundred years: importing an export"
  try compare(work, century.seconds, "ten years", decade.seconds, limit: growthLimit)
  try compare(
    work + ", memory at most", century.kibibytes, "ten years", decade.kibibytes,
    limit: growthLimit, unit: \.asMemory)
}
