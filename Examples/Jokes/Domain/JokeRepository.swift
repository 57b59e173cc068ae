/// Where jokes come from.
///
/// It is a pair of functions, so the layers above know nothing of HTTP, and a test can make one in
/// a few lines.
struct JokeRepository: Sendable {
  var categories: @Sendable () async throws -> [String]
  var randomJoke: @Sendable (_ category: String) async throws -> Joke

  /// The same repository without the explicit category.
  var familyFriendly: JokeRepository {
    var repository = self
    repository.categories = {
      let names = try await categories()
      return names.filter { name in name != "explicit" }
    }
    return repository
  }
}
