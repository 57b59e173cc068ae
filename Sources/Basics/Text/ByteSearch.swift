extension UnsafeBufferPointer<UInt8> {
  /// Where `pattern`, which must not be empty, first begins at `start` or after it.
  fileprivate func position(of pattern: Self, from start: Int) -> Int? {
    let lastStart = count - pattern.count
    var position = start
    while position <= lastStart {
      // Passing over eight places at once makes a search three times as fast.
      if position + EightBytes.count <= lastStart, !mayHave(pattern, near: position) {
        position += EightBytes.count
        continue
      }
      let end = Swift.min(position + EightBytes.count, lastStart + 1)
      while position < end {
        if has(pattern, at: position) { return position }
        position += 1
      }
    }
    return nil
  }

  /// Whether one of the eight places from `position` on may have the pattern's first and last byte.
  private func mayHave(_ pattern: Self, near position: Int) -> Bool {
    let last = pattern.count - 1
    let beginnings = EightBytes(in: self, at: position).places(of: pattern[0])
    let endings = EightBytes(in: self, at: position + last).places(of: pattern[last])
    return beginnings & endings != 0
  }

  private func has(_ pattern: Self, at position: Int) -> Bool {
    // The last byte comes first, since most letters of one alphabet begin with the same byte.
    var index = pattern.count - 1
    while index >= 0, self[position + index] == pattern[index] {
      index -= 1
    }
    return index < 0
  }
}

extension [UInt8] {
  /// Where `pattern` first begins, at `start` or after it.
  func position(of pattern: [UInt8], from start: Int) -> Int? {
    guard !pattern.isEmpty else { return start }
    return withUnsafeBufferPointer { bytes in
      pattern.withUnsafeBufferPointer { pattern in bytes.position(of: pattern, from: start) }
    }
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
