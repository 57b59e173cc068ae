import Harness

private let fastsPerYear: Int = 365
/// Of to-dos, and also of journal entries.
private let recordsPerYear: Int = 1000
/// Ten times the data may cost this many times as much.
let growthLimit: Double = 12

/// Measures a store of ten years' use, and shows that a hundred years cost only in proportion.
func measureYears() throws {
  let decade = try Sandbox()
  let century = try Sandbox()
  let stores = [(years: 10, sandbox: decade), (years: 100, sandbox: century)]

  /// Prints a row for each store. They take turns, so that drift in the machine hits them alike.
  func measure(
    _ name: String, limit: Double, unit: (Double) -> String = { $0.asTime },
    sample: (Sandbox) throws -> Double
  ) throws {
    var decadeSamples: [Double] = []
    var centurySamples: [Double] = []
    for _ in 1...5 {
      decadeSamples.append(try sample(decade))
      centurySamples.append(try sample(century))
    }
    let ten = median(decadeSamples)
    let hundred = median(centurySamples)
    try report("Ten years: " + name, ten, limit: limit, unit: unit)
    try compare(
      "A hundred years: " + name, hundred, "ten years", ten, limit: growthLimit, unit: unit)
  }

  for (years, sandbox) in stores {
    try sandbox.write(Workload.csv(fasts: years * fastsPerYear), to: "fasts.csv")
  }
  try measure("importing the fasts", limit: 1) { sandbox in
    try sandbox.daemon.stop()
    try sandbox.run(["rm", "-r", sandbox.data])
    try sandbox.start()
    return try sandbox.time(["ctl import fasts.csv"], runs: 1)[0]
  }
  for command in ["ctl history", "ctl history --json", "ctl stats"] {
    try measure("`\(command)`", limit: 0.05) { sandbox in
      try sandbox.time([command], runs: 3)[0]
    }
  }

  for (years, sandbox) in stores {
    let count = years * recordsPerYear
    try Workload.fill(sandbox, fasts: 0, todos: count, entries: count)
  }
  try measure("from launch to an answer", limit: 0.3) { sandbox in
    try sandbox.daemon.stop()
    return try seconds { try sandbox.start() }
  }
  try measure("resident", limit: kibibytes(megabytes: 50), unit: \.asMemory) { sandbox in
    Double(try sandbox.daemon.figure("VmRSS"))
  }
}
