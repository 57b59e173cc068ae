import Core
import Posix

func say(_ line: String) throws { try Descriptor.output.write(Array((line + "\n").utf8)) }

func seconds(_ work: () throws -> Void) rethrows -> Double {
  try ContinuousClock().measure(work) / .seconds(1)
}

/// The median time of each piece of work. They take turns, so that drift in the machine hits them alike.
func medians(rounds: Int, each: Int = 1, _ work: [() throws -> Void]) throws -> [Double] {
  var samples = work.map { _ in [Double]() }
  for _ in 0..<rounds {
    for (index, piece) in work.enumerated() {
      for _ in 0..<each { samples[index].append(try seconds(piece)) }
    }
  }
  return samples.map { $0.sorted()[$0.count / 2] }
}

extension Double {
  var figure: String {
    (self >= 100
      ? rounded() : self >= 10 ? (self * 10).rounded() / 10 : (self * 100).rounded() / 100).json
      .description
  }

  var asTime: String {
    self >= 1
      ? figure + " s"
      : self >= 1e-3
        ? (self * 1e3).figure + " ms"
        : self >= 1e-6 ? (self * 1e6).figure + " µs" : (self * 1e9).figure + " ns"
  }

  var asMemory: String { (self * 1024 / 1e6).figure + " MB" }
}

/// Prints a row with a ratio.
func compare(
  _ work: String, _ ours: Double, _ peer: String, _ theirs: Double, limit: Double?,
  unit: (Double) -> String = \.asTime
) throws {
  let verdict = limit.map { "\($0.figure) × | \(ours / theirs <= $0 ? "met" : "MISSED")" } ?? " | "
  try say(
    "| \(work) | \(unit(ours)) | \(peer): \(unit(theirs)) | \((ours / theirs).figure) × | \(verdict) |"
  )
}

/// Prints a row with a limit of its own.
func report(_ work: String, _ ours: Double, limit: Double, unit: (Double) -> String = \.asTime)
  throws
{
  try say("| \(work) | \(unit(ours)) | | | \(unit(limit)) | \(ours <= limit ? "met" : "MISSED") |")
}
