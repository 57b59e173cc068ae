extension String {
  /// The text of a file in UTF-8. No other encoding is guessed, since a wrong guess stores garbled
  /// letters. The refusal names the first line that is not UTF-8, and ends with `cure`.
  package init(file bytes: [UInt8], cure: String = "Save it again as UTF-8.") throws {
    guard let text = String(plainUTF8: bytes.withoutByteOrderMark) else {
      let lines = bytes.lazy.split(separator: .newline, omittingEmptySubsequences: false)
      let soundLines = lines.prefix { String(plainUTF8: ArraySlice($0)) != nil }
      throw Refusal.invalid("Line \(soundLines.count + 1) is not UTF-8. \(cure)")
    }
    self = text
  }

  /// No text has a zero byte. UTF-16 has one in each ASCII letter, and could pass for UTF-8.
  private init?(plainUTF8 bytes: ArraySlice<UInt8>) {
    guard !bytes.contains(0) else { return nil }
    self.init(validating: bytes, as: UTF8.self)
  }
}

extension [UInt8] {
  /// Without the mark with which UTF-8 may begin. A file that was saved twice may have two.
  package var withoutByteOrderMark: ArraySlice<UInt8> {
    let mark = "\u{FEFF}".utf8
    var rest = self[...]
    while rest.starts(with: mark) {
      rest.removeFirst(mark.count)
    }
    return rest
  }
}
