import Core
import Harness

private let todoCount: Int = 10_000
private let renameCount: Int = 500

/// Shows that a batch costs what it changes, and not its length times the size of the store.
func measureBatches() throws {
  try measureRenames()
  try measureSmallImports()
  try measureImportBesideLongFast()
}

/// Every to-do has one of the tags, and each rename looks through all the to-dos.
private func measureRenames() throws {
  let time = try medianOfFive { sandbox in
    let todos = (0..<todoCount).map { index -> JSON in
      ["action": "todo.add", "text": "Errand \(index)", "tags": ["old\(index % renameCount)"]]
    }
    try sandbox.send(["batch": .array(todos)])
    let renames = (0..<renameCount).map { index -> JSON in
      ["action": "tag.rename", "name": "old\(index)", "to": "new\(index)"]
    }
    return ["batch": .array(renames)]
  }
  try report("A batch of 500 `tag.rename` over 10,000 to-dos", time, limit: 3)
}

private func measureSmallImports() throws {
  let time = try medianOfFive { sandbox in
    try Workload.fill(sandbox, fasts: 3650, todos: 0, entries: 0)
    let imports = dailyFasts(count: 1000).map { fast in importing([fast]) }
    return ["batch": .array(imports)]
  }
  try report("A batch of 1,000 one-record imports over 3,650 fasts", time, limit: 0.5)
}

/// The latest come first, so each has all those that were imported before it within a century.
private func measureImportBesideLongFast() throws {
  let time = try medianOfFive { sandbox in
    let start = Instant(seconds: 0) - 50 * 365 * Day.length
    let century = Fast(id: Identifier.derived(from: "century"), start: start, end: .now)
    try sandbox.send(importing([century]))
    return importing(dailyFasts(count: 10_000, before: start).reversed())
  }
  try report("Importing 10,000 fasts beside one that lasts a century", time, limit: 0.5)
}

/// Times the request that `prepare` returns, each time on a new store.
private func medianOfFive(prepare: (Sandbox) throws -> JSON) throws -> Double {
  var times: [Double] = []
  for _ in 1...5 {
    let sandbox = try Sandbox()
    let request = try prepare(sandbox).line
    let client = try LineClient(sandbox.socket)
    times.append(try seconds { try client.call(request) })
  }
  return median(times)
}

private func dailyFasts(count: Int, before end: Instant = Instant(seconds: 0)) -> [Fast] {
  (0..<count).map { index in
    let start = end - (count - index) * Day.length
    let id = Identifier.derived(from: "fast \(index)")
    return Fast(id: id, start: start, end: start + 16 * Length.hour)
  }
}

private func importing(_ fasts: [Fast]) -> JSON {
  let history = JSONObject(fasts.map { fast in (fast.id, fast.json) })
  return ["action": "import", "records": ["history": .object(history)]]
}
