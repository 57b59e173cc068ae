import Core

extension Export {
  /// The to-dos as a todo.txt file, which imports again.
  package var todoText: String {
    items.map { item in TodoText.line(for: item, zone: wording.zone) + "\n" }.joined()
  }
}
