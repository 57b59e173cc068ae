import Core

extension Export {
  /// The to-dos as a todo.txt file, which imports again.
  package var todoText: String {
    let options = Import.Options(now: wording.now, zone: wording.zone)
    return items.map { item in TodoText.line(item, options) + "\n" }.joined()
  }
}
