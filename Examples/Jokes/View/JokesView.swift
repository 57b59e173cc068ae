/// What is printed for a state.
func view(_ state: JokesState) -> String {
  switch (state.categories, state.joke) {
  case (.loading, _): "Loading categories…"
  case (.failed(let reason), _): "Error: \(printable(reason)) Press Enter to try again."
  case _ where state.unknownChoice != nil:
    "There is no category \"\(printable(state.unknownChoice ?? ""))\". Type a number or a name from the list."
  case (.loaded(let names), nil):
    (names.enumerated().map { "\($0 + 1). \(printable($1))" } + ["Type a number or a name."])
      .joined(separator: "\n")
  case (_, .loading): "Loading a joke…"
  case (_, .failed(let reason)): "Error: \(printable(reason)) Press Enter to try again."
  case (_, .loaded(let joke)): printable(joke.text) + "\nPress Enter for another, or choose again."
  }
}

/// A server's text must not steer the terminal.
private func printable(_ text: String) -> String {
  String(
    String.UnicodeScalarView(
      text.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
}
