import Foundation

/// All that the feature's effects depend on. Tests pass another, which needs no network.
struct Context: Sendable {
  var jokes: JokeRepository

  /// The context that asks the joke service at `url`.
  static func live(url: URL, allowsExplicit: Bool) -> Context {
    let repository = JokeService(base: url).repository
    return Context(jokes: allowsExplicit ? repository : repository.familyFriendly)
  }
}
