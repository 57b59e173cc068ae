/// A field, an element or an associated value, as a value's mirror shows it.
struct Part {
  /// What leads from the value to this part, such as `.text`, `[2]` or `["key"]`.
  let step: String
  let value: Any

  /// Whether two values are better compared part by part than as wholes.
  static func canPair(_ left: Any, _ right: Any) -> Bool {
    guard type(of: left) == type(of: right) else { return false }
    let leftMirror = Mirror(reflecting: left)
    let rightMirror = Mirror(reflecting: right)

    if leftMirror.displayStyle == .enum || leftMirror.displayStyle == .optional {
      guard let leftCase = leftMirror.children.first, let rightCase = rightMirror.children.first
      else { return false }
      return leftCase.label == rightCase.label
    }

    // A duration or a date reads better in its own words than as the numbers inside it.
    if left is any Comparable, left is any CustomStringConvertible { return false }
    return !children(of: leftMirror).isEmpty || !children(of: rightMirror).isEmpty
  }

  /// The parts of a value, in an order that is the same on every run.
  static func all(of value: Any) -> [Part] {
    let mirror = Mirror(reflecting: value)
    let parts = children(of: mirror).enumerated().map { position, child in
      Part(child, at: position, in: mirror.displayStyle)
    }
    guard mirror.displayStyle == .dictionary || mirror.displayStyle == .set else { return parts }
    return parts.sorted { left, right in left.step < right.step }
  }

  private static func children(of mirror: Mirror) -> [Mirror.Child] {
    let inherited = mirror.superclassMirror.map(children) ?? []
    return inherited + mirror.children
  }

  private init(_ child: Mirror.Child, at position: Int, in style: Mirror.DisplayStyle?) {
    if style == .dictionary, let entry = child.value as? (key: Any, value: Any) {
      step = "[\(String(reflecting: entry.key))]"
      value = entry.value
      return
    }

    value = child.value
    if style == .optional {
      step = ""
    } else if style == .set {
      step = "[\(String(reflecting: child.value))]"
    } else if let label = child.label {
      // The mirror of a tuple labels its elements ".0", ".1" and so on.
      step = label.hasPrefix(".") ? label : "." + label
    } else {
      step = "[\(position)]"
    }
  }
}
