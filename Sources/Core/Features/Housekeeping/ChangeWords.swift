/// Says in plain words what a change was, for the log and for undo.
///
/// The log stores names such as `todo.add`. Each feature declares a phrase for each of its own, in
/// which `{}` stands for the timer or the record's number.
package enum ChangeWords {
  private static let placeholder: String = "{}"
  private static let phrases: [String: String] = Dictionary(
    uniqueKeysWithValues: Catalog.vigil.features.flatMap { feature in Array(feature.phrases) })

  /// Words a stored summary, such as `todo.add #3` or `start tea`.
  package static func text(summary: String) -> String {
    guard let (name, subject) = summary.halves(at: " ") else { return text(summary, about: nil) }
    return text(name, about: subject)
  }

  /// Words an event or a cause. A name that only a later release knows is shown as it is.
  package static func text(_ name: String, about subject: String?) -> String {
    let phrase = phrases[name] ?? "\(name) \(placeholder)"
    let shown = subject == GoalTimer.fast ? GoalTimer.blank.title : subject ?? ""
    return phrase.replacing(placeholder, with: shown).trimmed
  }

  static func knows(_ name: String) -> Bool {
    phrases[name] != nil
  }
}
