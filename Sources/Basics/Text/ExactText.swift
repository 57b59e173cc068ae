/// Text as a key that compares by its bytes.
///
/// `String` takes a composed "é" and an "e" with a combining accent to be equal. Other programs do
/// not, so as keys the two must stay apart, and a change from one to the other is a change.
package struct ExactText: Hashable, Sendable {
  package let text: String

  package init(_ text: String) {
    self.text = text
  }

  package static func == (left: ExactText, right: ExactText) -> Bool {
    left.text.isSame(as: right.text)
  }

  package func hash(into hasher: inout Hasher) {
    var text = text
    text.withUTF8 { bytes in
      hasher.combine(bytes: UnsafeRawBufferPointer(bytes))
    }
  }
}

extension String {
  /// Whether the two texts have the same bytes.
  package func isSame(as other: String) -> Bool {
    utf8.count == other.utf8.count && order(against: other) == 0
  }

  /// Compares bytes: negative if this text comes first, positive if `other` does, or else zero.
  package func order(against other: String) -> Int {
    let left = utf8.span
    let right = other.utf8.span
    for index in 0..<Swift.min(left.count, right.count) where left[index] != right[index] {
      return Int(left[index]) - Int(right[index])
    }
    return left.count - right.count
  }
}
