/// An RFC 6901 pointer into a JSON document, such as `/users/0/name`.
///
/// It holds its steps without their escapes. With no steps, it points at the whole document.
package struct Pointer: Sendable, CustomStringConvertible {
  /// The keys and array indexes on the way down.
  package let steps: [String]

  package init(steps: [String] = []) {
    self.steps = steps
  }

  package init(_ text: String) throws {
    guard text.isEmpty || text.utf8.first == .ascii("/") else {
      throw Refusal(
        .badRequest,
        "A pointer is empty or begins with a slash, as in /timers/fast; got \(text.quoted).")
    }
    let written = text.utf8.split(separator: .ascii("/"), omittingEmptySubsequences: false)
    steps = try written.dropFirst().map { step in
      guard let unescaped = Self.unescaped(step) else {
        throw Refusal(.badRequest, "In a pointer, ~ is written ~0 and / is ~1; got \(text.quoted).")
      }
      return unescaped
    }
  }

  package var description: String {
    var text = ""
    for step in steps {
      text += "/" + Self.escaped(step)
    }
    return text
  }

  /// The steps that remain after `prefix`, or `nil` if this does not begin with it.
  package func steps(after prefix: Pointer) -> [String]? {
    let hasPrefix = steps.starts(with: prefix.steps) { own, other in own.isSame(as: other) }
    guard hasPrefix else { return nil }
    return Array(steps.dropFirst(prefix.steps.count))
  }

  /// Reads a step as an array index, which has no sign and no leading zero.
  static func index(_ step: String) -> Int? {
    guard let index = Int(step), index >= 0, String(index) == step else { return nil }
    return index
  }

  private static func escaped(_ step: String) -> String {
    step.escaping { scalar in
      switch scalar {
      case "~": "~0"
      case "/": "~1"
      default: nil
      }
    }
  }

  /// Returns `nil` if a `~` begins no escape.
  private static func unescaped(_ step: Substring.UTF8View) -> String? {
    var bytes = step.makeIterator()
    var unescaped: [UInt8] = []
    while let byte = bytes.next() {
      guard byte == .ascii("~") else {
        unescaped.append(byte)
        continue
      }
      switch bytes.next() {
      case .ascii("0"): unescaped.append(.ascii("~"))
      case .ascii("1"): unescaped.append(.ascii("/"))
      default: return nil
      }
    }
    return String(decoding: unescaped, as: UTF8.self)
  }
}

extension JSON {
  /// The value that a pointer's steps lead to, or `nil` if nothing is there.
  package func value(at steps: some Sequence<String>) -> JSON? {
    var value = self
    for step in steps {
      guard let child = value.child(step) else { return nil }
      value = child
    }
    return value
  }

  private func child(_ step: String) -> JSON? {
    guard let elements = array else { return object?[step] }
    guard let index = Pointer.index(step), index < elements.count else { return nil }
    return elements[index]
  }
}
