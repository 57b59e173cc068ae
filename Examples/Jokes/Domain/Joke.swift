struct Joke: Equatable, Sendable {
  let text: String
}

/// Where jokes come from. The layers above know nothing of HTTP.
struct JokeRepository: Sendable {
  var categories: @Sendable () async throws -> [String]
  var randomJoke: @Sendable (_ category: String) async throws -> Joke

  /// The same repository without the explicit category.
  var familyFriendly: JokeRepository {
    JokeRepository(
      categories: { try await categories().filter { $0 != "explicit" } }, randomJoke: randomJoke)
  }
}
