/// An RFC 6901 pointer into a JSON document.
package struct Pointer: Sendable, CustomStringConvertible {
  package let steps: [String]

  package init(steps: [String] = []) { self.steps = steps }

  package init(_ text: String) throws {
    guard text.isEmpty || text.utf8.first == .ascii("/") else {
      throw Refusal(
        .badRequest,
        "A pointer is empty or begins with a slash, as in /timers/fast; got \(text.quoted).")
    }
    steps = try text.utf8.split(separator: .ascii("/"), omittingEmptySubsequences: false)
      .dropFirst().map { step in
        var (bytes, unescaped) = (step.makeIterator(), [UInt8]())
        while let byte = bytes.next() {
          switch (byte, byte == .ascii("~") ? bytes.next() : nil) {
          case (_, .ascii("0")): unescaped.append(.ascii("~"))
          case (_, .ascii("1")): unescaped.append(.ascii("/"))
          case (.ascii("~"), _):
            throw Refusal(
              .badRequest, "In a pointer, ~ is written ~0 and / is ~1; got \(text.quoted).")
          default: unescaped.append(byte)
          }
        }
        return String(decoding: unescaped, as: UTF8.self)
      }
  }

  package var description: String {
    steps.reduce(into: "") { $0 += "/" + $1.escaping { $0 == "~" ? "~0" : $0 == "/" ? "~1" : nil } }
  }

  /// The steps that remain after `prefix`, or `nil` if this does not begin with it.
  package func steps(after prefix: Pointer) -> [String]? {
    steps.starts(with: prefix.steps) { $0.isSame(as: $1) }
      ? Array(steps.dropFirst(prefix.steps.count)) : nil
  }

  /// Reads an array index, which has no sign and no leading zero.
  package static func index(_ step: String) -> Int? {
    Int(step).flatMap { $0 >= 0 && String($0) == step ? $0 : nil }
  }
}

extension JSON {
  package func value(at steps: some Sequence<String>) -> JSON? {
    steps.reduce(self as JSON?) { value, step in
      guard let elements = value?.array else { return value?.object?[step] }
      return Pointer.index(step).flatMap { $0 < elements.count ? elements[$0] : nil }
    }
  }
}
