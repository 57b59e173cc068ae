import FlowTesting
import Harness
import Testing

@testable import jokes

/// The feature by itself, with a repository in which only the category "dev" works.
struct JokesFeatureTests {
  private typealias JokesStore = TestStore<JokesState, JokesAction, Context>

  private let joke: Joke = Joke(text: "Ha")

  /// Runs `body` once the categories have come, without the explicit one.
  private func withCategories(_ body: (JokesStore) throws -> Void) throws {
    let repository = JokeRepository(
      categories: { ["dev", "explicit", "food"] },
      randomJoke: { category in
        guard category == "dev" else { throw HarnessError("Down.") }
        return joke
      })
    try TestStore.run(jokes, dependencies: Context(jokes: repository.familyFriendly)) { store in
      try store.receive(.categoriesCame(.loaded(["dev", "food"]))) { state in
        state.categories = .loaded(["dev", "food"])
      }
      try body(store)
    }
  }

  private func chooseTheFailingCategory(in store: JokesStore) throws {
    try store.send(.typed("2")) { state in
      state.chosen = "food"
      state.joke = .loading
    }
    try store.receive(.jokeCame(.failed("Down."))) { state in state.joke = .failed("Down.") }
  }

  @Test func aFailureIsShown() throws {
    try withCategories { store in
      try chooseTheFailingCategory(in: store)
      #expect(view(store.state).hasPrefix("Error: Down."))
    }
  }

  @Test func anotherCategoryCanBeChosenByNameAfterAFailure() throws {
    try withCategories { store in
      try chooseTheFailingCategory(in: store)
      try store.send(.typed("Dev")) { state in
        state.chosen = "dev"
        state.joke = .loading
      }
      try store.receive(.jokeCame(.loaded(joke))) { state in state.joke = .loaded(joke) }
    }
  }

  @Test func anUnknownCategoryFetchesNothing() throws {
    try withCategories { store in
      try store.send(.typed("3")) { state in state.unknownChoice = "3" }
      #expect(view(store.state).hasPrefix("There is no category \"3\"."))
    }
  }
}
