import Core
import Harness

/// Ten times as many to-dos as ten years bring.
let manyTodos = 100_000

/// Shell commands that each change every to-do.
let largeChanges: KeyValuePairs<String, String> = [
  "importing": "ctl import todo.txt",
  "retagging": "ctl send tag.rename name=home to=house",
  "undoing that": "ctl undo",
]

/// Times changes to 100,000 to-dos, and the launch after them: with sync, without, and in release 2.
func measureLargeChanges() throws {
  var synced: [LargeChangeCost] = []
  var unsynced: [LargeChangeCost] = []
  for _ in 1...3 {
    synced.append(try LargeChangeCost(in: Sandbox(), syncs: true))
    unsynced.append(try LargeChangeCost(in: Sandbox(), syncs: false))
  }
  let release2 = try LargeChangeCost(in: .release2(), syncs: true)

  func printRows(
    _ work: String, _ figure: (LargeChangeCost) -> Double, limitToRelease2: Double = .infinity,
    unit: (Double) -> String = { $0.asTime }
  ) throws {
    let ours = median(synced.map(figure))
    let name = "100,000 synced to-dos: " + work
    try compare(name, ours, release2: figure(release2), limit: limitToRelease2, unit: unit)
    try compare(name, ours, "unsynced", median(unsynced.map(figure)), limit: 1.5, unit: unit)
  }
  try printRows("import, retag and undo", \.work, limitToRelease2: 1 / 3)
  try printRows("the launch after that", \.launch)
  try printRows("resident after that launch", \.kibibytes, unit: \.asMemory)
  try compare(
    "100,000 synced to-dos: until the three changes are in the folder",
    median(synced.map(\.workAndUpload)), release2: release2.workAndUpload)
}

private struct LargeChangeCost {
  let work: Double
  let workAndUpload: Double
  let launch: Double
  let kibibytes: Double

  init(in sandbox: Sandbox, syncs: Bool) throws {
    try sandbox.write(Workload.todoText(lines: manyTodos), to: "todo.txt")
    if syncs { try sandbox.setUpSync(at: sandbox.root + "/Sync") }
    work = try seconds {
      for (_, command) in largeChanges {
        try sandbox.shell(command)
      }
    }
    let upload = try seconds {
      if syncs { try sandbox.ctl("sync", "now") }
    }
    workAndUpload = work + upload

    try sandbox.daemon.stop()
    launch = try seconds { try sandbox.start() }
    kibibytes = Double(try sandbox.daemon.figure("VmRSS"))
  }
}
