import Core
import Harness

/// How long some work takes.
func seconds(_ work: () throws -> Void) rethrows -> Double {
  try ContinuousClock().measure(work) / .seconds(1)
}

func median(_ samples: [Double]) -> Double {
  samples.sorted()[samples.count / 2]
}

/// The median time of two pieces of work.
///
/// They take turns, so that drift in the machine hits them alike. In each of the `rounds`, one
/// runs `each` times and then the other does.
func medians(
  rounds: Int, each: Int, ours: @escaping () throws -> Void, theirs: @escaping () throws -> Void
) throws -> (ours: Double, theirs: Double) {
  let times = try medians(rounds: rounds, each: each, of: [ours, theirs])
  return (times[0], times[1])
}

/// The median time of each of several pieces of work, which take turns in the same way.
func medians(rounds: Int, each: Int, of works: [() throws -> Void]) throws -> [Double] {
  var samples = [[Double]](repeating: [], count: works.count)
  for _ in 0..<rounds {
    for (position, work) in works.enumerated() {
      for _ in 0..<each { samples[position].append(try seconds(work)) }
    }
  }
  return samples.map(median)
}

/// A size in the KiB that `/proc` counts memory in.
func kibibytes(megabytes: Double) -> Double {
  megabytes * 1e6 / 1024
}

extension Sandbox {
  /// A home in which release 2 runs.
  static func release2() throws -> Sandbox {
    try Sandbox(binaries: Project.release2Binaries)
  }

  /// The median seconds that each command takes as a whole process, by `hyperfine`.
  func time(_ commands: [String], runs: Int, warmups: Int = 0) throws -> [Double] {
    // If its output went nowhere, grep would stop at the first match.
    var arguments = ["hyperfine", "-N", "--output", "pipe"]
    if warmups > 0 { arguments += ["--warmup", String(warmups)] }
    arguments += ["--runs", String(runs), "--export-json", "times"]
    try run(arguments + commands)

    guard let results = try JSON(parsing: read("times"))["results"].array else {
      throw HarnessError("hyperfine gave no results.")
    }
    return try results.map { result in try Double(json: result["median"]) }
  }
}
