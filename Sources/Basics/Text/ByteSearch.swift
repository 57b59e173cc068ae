internal import CLinux

extension [UInt8] {
  /// Where `pattern` first begins, at `start` or after it.
  func position(of pattern: [UInt8], from start: Int) -> Int? {
    guard !pattern.isEmpty else { return start }
    let offset = self[start...].withUnsafeBytes { rest in
      vigil_find_bytes(rest.baseAddress, rest.count, pattern, pattern.count)
    }
    return offset < 0 ? nil : start + offset
  }

  /// Replaces each occurrence of `pattern`, which must not be empty.
  mutating func replaceAll(_ pattern: [UInt8], with replacement: [UInt8]) {
    var result: [UInt8] = []
    var copied = 0
    while let position = position(of: pattern, from: copied) {
      result += self[copied..<position]
      result += replacement
      copied = position + pattern.count
    }
    guard copied > 0 else { return }
    result += self[copied...]
    self = result
  }
}
