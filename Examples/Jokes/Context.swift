import Foundation

/// All that the feature depends on. Tests pass another.
struct Context: Sendable {
  var jokes: JokeRepository

  static func live(url: URL, allowsExplicit: Bool) -> Context {
    let repository = JokeService(base: url).repository
    return Context(jokes: allowsExplicit ? repository : repository.familyFriendly)
  }
}
