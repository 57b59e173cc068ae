extension Sandbox {
  /// What a scanner reads from the QR code among these lines of a terminal.
  package func scanQRCode(in output: [String]) throws -> [String] {
    // Each character is two pixels of a bitmap, in which 1 is black.
    let drawn = output.filter { $0.hasPrefix("█") }
    let rows = drawn.flatMap { line in
      ["█▀", "█▄"].map { light in line.map { light.contains($0) ? "0" : "1" } }
    }
    let scale = 4
    let large = rows.flatMap { row in
      Array(repeating: row.map { String(repeating: $0, count: scale) }.joined(), count: scale)
    }
    let head = "P1 \(large[0].count) \(large.count)"
    try write(([head] + large + [""]).joined(separator: "\n"), to: "code.pbm")
    return try run(["zbarimg", "--nodbus", "--quiet", "--raw", "code.pbm"]).lines
  }
}
