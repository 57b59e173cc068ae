import Flow

enum Loadable<Value: Equatable & Sendable>: Equatable, Sendable {
  case loading
  case loaded(Value)
  case failed(String)

  init(_ result: Result<Value, any Error>) {
    do { self = .loaded(try result.get()) } catch { self = .failed("\(error)") }
  }
}

struct JokesState: DefaultState, Equatable {
  var categories: Loadable<[String]> = .loading
  var chosen: String?
  var joke: Loadable<Joke>?
  var unknownChoice: String?
}

enum JokesAction: Equatable {
  case typed(String)
  case categoriesCame(Loadable<[String]>)
  case jokeCame(Loadable<Joke>)
}

let jokes: Feature<JokesState, JokesAction, Context> = Feature(
  reducer: Reducer { state, action in
    switch action {
    case .categoriesCame(let categories): state.categories = categories
    case .jokeCame(let joke): state.joke = joke
    case .typed(let text):
      guard case .loaded(let names) = state.categories else { return state.categories = .loading }
      let choice =
        text.isEmpty
        ? state.chosen
        : names.enumerated().first { String($0 + 1) == text || $1 == text.lowercased() }?.element
      state.unknownChoice = choice == nil ? text : nil
      if let choice { (state.chosen, state.joke) = (choice, .loading) }
    }
  },
  feedbacks: [
    Feedback {
      $0.categories == .loading ? true : nil
    } effect: { _, context in
      try await context.jokes.categories()
    } answer: {
      .categoriesCame(Loadable($1))
    },
    Feedback {
      $0.joke == .loading ? $0.chosen : nil
    } effect: { category, context in
      try await context.jokes.randomJoke(category)
    } answer: {
      .jokeCame(Loadable($1))
    },
  ])
