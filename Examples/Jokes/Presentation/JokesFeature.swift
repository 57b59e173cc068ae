import Flow

struct JokesState: DefaultState, Equatable {
  var categories: Loadable<[String]> = .loading
  /// The category that the user chose last.
  var chosen: String?
  /// Is `nil` until a category has been chosen.
  var joke: Loadable<Joke>?
  /// The last line that was typed, if it named no category.
  var unknownChoice: String?
}

enum JokesAction: Equatable {
  case typed(String)
  case categoriesCame(Loadable<[String]>)
  case jokeCame(Loadable<Joke>)
}

/// The reducer never fetches. It marks a value as loading, and a feedback loop does the rest.
let jokes: Feature<JokesState, JokesAction, Context> = Feature(
  reducer: reducer, feedbacks: [loadCategories, loadJoke])

private let reducer: Reducer<JokesState, JokesAction> = Reducer { state, action in
  switch action {
  case .typed(let text):
    state.choose(text)
  case .categoriesCame(let categories):
    state.categories = categories
  case .jokeCame(let joke):
    state.joke = joke
  }
}

/// There is only one list to fetch, so any constant serves as the key.
private let loadCategories: Feedback<JokesState, JokesAction, Context> = Feedback(
  query: { state in state.categories == .loading ? "categories" : nil },
  effect: { _, context in try await context.jokes.categories() },
  answer: { _, result in .categoriesCame(Loadable(result)) })

/// The key is the category, so choosing another cancels the request for the first.
private let loadJoke: Feedback<JokesState, JokesAction, Context> = Feedback(
  query: { state in state.joke == .loading ? state.chosen : nil },
  effect: { category, context in try await context.jokes.randomJoke(category) },
  answer: { _, result in .jokeCame(Loadable(result)) })

extension JokesState {
  /// Asks for a joke from the category that `text` names.
  fileprivate mutating func choose(_ text: String) {
    guard case .loaded(let names) = categories else {
      // With nothing to choose from, any line means "try again".
      categories = .loading
      return
    }
    guard let category = category(for: text, among: names) else {
      unknownChoice = text
      return
    }

    unknownChoice = nil
    chosen = category
    joke = .loading
  }

  /// The category with this number or name. An empty line means the same category again.
  private func category(for text: String, among names: [String]) -> String? {
    if text.isEmpty { return chosen }
    for (number, name) in zip(1..., names) where text == "\(number)" || text.lowercased() == name {
      return name
    }
    return nil
  }
}
