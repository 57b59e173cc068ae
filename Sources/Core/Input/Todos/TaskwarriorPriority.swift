/// Taskwarrior's high, medium and low, which the alphabet would put in the wrong order.
package enum TaskwarriorPriority {
  private static let letters: [String: String] = ["H": "A", "M": "B", "L": "C"]

  /// Users can define priorities of their own. One that is a letter stays as it is.
  package static func letter(for priority: String) -> String? {
    let capitals = priority.uppercased()
    return Item.isPriority(capitals) ? letters[capitals] ?? capitals : nil
  }
}
