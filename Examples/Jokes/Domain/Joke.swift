/// A joke, as the program knows it wherever it came from.
struct Joke: Equatable, Sendable {
  let text: String
}
