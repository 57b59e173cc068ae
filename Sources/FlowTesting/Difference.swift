/// One place where two values differ, such as `state.todos[2].text`.
///
/// The places are found by walking both values with `Mirror`, so a type chooses what is shown of it
/// by conforming to `CustomReflectable`.
struct Difference: CustomStringConvertible {
  let path: String
  /// The value on each side, or `nil` if that side has nothing at this path.
  let expected: Any?
  let actual: Any?

  var description: String {
    "\(path): expected \(Self.describe(expected)), found \(Self.describe(actual))"
  }

  /// The smallest parts in which two values differ.
  static func all(expected: Any, actual: Any, path: String) -> [Difference] {
    var search = DifferenceSearch()
    return search.compare(expected, actual, at: path)
  }

  private static func describe(_ value: Any?) -> String {
    guard let value else { return "nothing" }
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional, let wrapped = mirror.children.first {
      return describe(wrapped.value)
    }
    if let text = value as? String {
      return text.debugDescription
    }
    return String(describing: value)
  }
}

/// Walks two values side by side.
private struct DifferenceSearch {
  /// The objects that the walk is inside of, so that a cycle of references ends it.
  private var enclosingObjects: Set<ObjectIdentifier> = []

  mutating func compare(_ expected: Any, _ actual: Any, at path: String) -> [Difference] {
    let equality = Equality(expected, actual)
    if equality == .equal { return [] }

    let whole = Difference(path: path, expected: expected, actual: actual)
    guard Part.canPair(expected, actual) else {
      let looksTheSame = String(reflecting: expected) == String(reflecting: actual)
      return equality == .unknown && looksTheSame ? [] : [whole]
    }

    let object = type(of: expected) is AnyClass ? ObjectIdentifier(expected as AnyObject) : nil
    if let object, !enclosingObjects.insert(object).inserted { return [] }
    let differences = compareParts(expected, actual, at: path)
    if let object {
      enclosingObjects.remove(object)
    }

    // `==` may see something that the mirror does not show.
    if differences.isEmpty, equality == .unequal { return [whole] }
    return differences
  }

  private mutating func compareParts(_ expected: Any, _ actual: Any, at path: String)
    -> [Difference]
  {
    var expectedParts = Part.all(of: expected)
    var actualParts = Part.all(of: actual)

    // An element that was added or removed shifts the later ones, which are not worth listing.
    if Mirror(reflecting: expected).displayStyle == .collection {
      while let expectedLast = expectedParts.last, let actualLast = actualParts.last,
        Equality(expectedLast.value, actualLast.value) == .equal
      {
        expectedParts.removeLast()
        actualParts.removeLast()
      }
    }

    var unpaired: [String: Any] = [:]
    for part in actualParts {
      unpaired[part.step] = part.value
    }

    var differences: [Difference] = []
    for part in expectedParts {
      if let counterpart = unpaired.removeValue(forKey: part.step) {
        differences += compare(part.value, counterpart, at: path + part.step)
      } else {
        differences.append(Difference(path: path + part.step, expected: part.value, actual: nil))
      }
    }
    for part in actualParts where unpaired[part.step] != nil {
      differences.append(Difference(path: path + part.step, expected: nil, actual: part.value))
    }
    return differences
  }
}

/// What `==` says of two values whose type is known only at run time.
private enum Equality {
  case equal
  case unequal
  /// The type is not `Equatable`.
  case unknown

  init(_ left: Any, _ right: Any) {
    guard let left = left as? any Equatable else {
      self = .unknown
      return
    }
    self = Self.areEqual(left, right) ? .equal : .unequal
  }

  private static func areEqual<Value: Equatable>(_ left: Value, _ right: Any) -> Bool {
    left == right as? Value
  }
}
