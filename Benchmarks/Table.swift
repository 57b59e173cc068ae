import Core
import Posix

// The results are printed as a Markdown table, a row as soon as it has been measured. A row that is
// past its limit also gets a line on standard error, so the table holds only what was measured.

func printTableHead() throws {
  try printLine("| Work | Measured | Compared with | Ratio |")
  try printLine("|---|---|---|---|")
}

/// Prints a row that compares a figure with a peer's. The limit is on their ratio.
func compare(
  _ work: String, _ ours: Double, _ peer: String, _ theirs: Double, limit: Double,
  unit: (Double) -> String = \.asTime
) throws {
  let ratio = ours == theirs ? 1 : ours / theirs
  try printLine("| \(work) | \(unit(ours)) | \(peer): \(unit(theirs)) | \(ratio.figure) × |")
  if ratio > limit { try warn(of: work, pastLimit: "\(limit.figure) ×") }
}

/// Prints a row that compares a figure with release 2's. It has no limit unless one is given.
func compare(
  _ work: String, _ ours: Double, release2: Double, limit: Double = .infinity,
  unit: (Double) -> String = \.asTime
) throws {
  try compare(work, ours, "2.0.0", release2, limit: limit, unit: unit)
}

/// Prints a row for a figure that has a limit of its own.
func report(
  _ work: String, _ ours: Double, limit: Double, unit: (Double) -> String = \.asTime
) throws {
  try printLine("| \(work) | \(unit(ours)) | | |")
  if ours > limit { try warn(of: work, pastLimit: unit(limit)) }
}

private func warn(of work: String, pastLimit limit: String) throws {
  try printLine("Past its limit of \(limit): \(work)", to: .error)
}

/// Unlike `print`, this is not held back in a buffer when the output is a pipe.
private func printLine(_ line: String, to stream: Descriptor = .output) throws {
  try stream.write(line: line)
}

extension Double {
  /// The number to about three digits.
  var figure: String {
    if self >= 100 { return text(roundedToOneIn: 1) }
    if self >= 10 { return text(roundedToOneIn: 10) }
    if self < 0.1 { return text(roundedToOneIn: 1000) }
    return text(roundedToOneIn: 100)
  }

  /// Seconds, in the largest unit of which there is at least one.
  var asTime: String {
    if self >= 1 { return figure + " s" }
    if self >= 1e-3 { return (self * 1e3).figure + " ms" }
    if self >= 1e-6 { return (self * 1e6).figure + " µs" }
    return (self * 1e9).figure + " ns"
  }

  /// KiB, as megabytes.
  var asMemory: String {
    (self * 1024 / 1e6).figure + " MB"
  }

  private func text(roundedToOneIn parts: Double) -> String {
    let rounded = (self * parts).rounded() / parts
    // JSON writes a whole number without ".0".
    return rounded.json.description
  }
}
