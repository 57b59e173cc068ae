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
  rounds: Int, each: Int, ours: () throws -> Void, theirs: () throws -> Void
) throws -> (ours: Double, theirs: Double) {
  var ourSamples: [Double] = []
  var theirSamples: [Double] = []
  for _ in 0..<rounds {
    for _ in 0..<each { ourSamples.append(try seconds(ours)) }
    for _ in 0..<each { theirSamples.append(try seconds(theirs)) }
  }
  return (median(ourSamples), median(theirSamples))
}

/// A size in the KiB that `/proc` counts memory in.
func kibibytes(megabytes: Double) -> Double {
  megabytes * 1e6 / 1024
}

extension Sandbox {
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
