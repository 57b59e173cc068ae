import Core
import Harness
import Posix

/// Measures two daemons that sync ten years' use through a local folder.
func measureSync() throws {
  let laptop = try Sandbox()
  let desktop = try Sandbox()
  let target = laptop.root + "/Sync"
  try Workload.fill(laptop, fasts: 3650, todos: 10_000, entries: 10_000)

  var code = ""
  let setup = try seconds { code = try laptop.setUpSync(at: target) }
  try report("Sync, ten years: setting up", setup, limit: 5)
  let join = try seconds { try desktop.joinSync(at: target, code: code) }
  try report("Sync, ten years: joining", join, limit: 5)

  try measureEdits(from: laptop, to: desktop, through: target)
  try report(
    "Sync: wake-ups in 30 s", try countWakeUps(of: desktop.daemon), limit: 0, unit: \.figure)

  try desktop.daemon.stop()
  let launch = try seconds { try desktop.start() }
  try report("Sync, ten years: from launch to an answer", launch, limit: 1)
  let resident = Double(try desktop.daemon.figure("VmRSS"))
  try report(
    "Sync, ten years: resident", resident, limit: kibibytes(megabytes: 100), unit: \.asMemory)
}

private func measureEdits(from laptop: Sandbox, to desktop: Sandbox, through target: String) throws
{
  var sizes: [Double] = []
  var outward: [Double] = []
  var inward: [Double] = []
  for number in 1...5 {
    let before = Set(try Files.list(target))
    var name: String?
    let text = "Errand number \(number), changed"
    let reply = try laptop.send(["action": "todo.update", "id": number.json, "text": text.json])
    outward.append(
      try seconds {
        try eventually {
          name = try Files.list(target).first { $0.hasSuffix(".vigil") && !before.contains($0) }
          return name != nil
        }
      })
    let pointer = "/todos/\(try String(json: reply["result"]["id"]))/text"
    inward.append(try seconds { try desktop.waitFor(pointer, toBe: text.json) })
    sizes.append(Double(try Files.status(target + "/" + (name ?? ""))?.size ?? 0))
  }
  // The last edit's file may have been folded with others already.
  try report("Sync, ten years: one edit's file", median(sizes), limit: 2000) { "\($0.figure) B" }
  try report("Sync: from an edit to its file, worst of five", outward.max() ?? 0, limit: 2)
  try report("Sync: from a file to its merge, worst of five", inward.max() ?? 0, limit: 1)
}
