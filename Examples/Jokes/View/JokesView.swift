/// What is printed for a state.
func view(_ state: JokesState) -> String {
  switch state.categories {
  case .loading:
    return "Loading categories…"
  case .failed(let reason):
    return failureView(reason)
  case .loaded(let names):
    if let choice = state.unknownChoice {
      return unknownChoiceView(choice)
    }
    if let joke = state.joke {
      return jokeView(joke)
    }
    return menuView(names)
  }
}

private func menuView(_ names: [String]) -> String {
  var lines = zip(1..., names).map { number, name in "\(number). \(printable(name))" }
  lines.append("Type a number or a name.")
  return lines.joined(separator: "\n")
}

private func jokeView(_ joke: Loadable<Joke>) -> String {
  switch joke {
  case .loading:
    "Loading a joke…"
  case .failed(let reason):
    failureView(reason)
  case .loaded(let joke):
    printable(joke.text) + "\nPress Enter for another, or choose again."
  }
}

private func unknownChoiceView(_ choice: String) -> String {
  "There is no category \"\(printable(choice))\". Type a number or a name from the list."
}

private func failureView(_ reason: String) -> String {
  "Error: \(printable(reason)) Press Enter to try again."
}

/// Replaces control characters with spaces, so that a server's text cannot steer the terminal.
private func printable(_ text: String) -> String {
  var result = ""
  for scalar in text.unicodeScalars {
    let isControl = scalar.properties.generalCategory == .control
    result.unicodeScalars.append(isControl ? " " : scalar)
  }
  return result
}
