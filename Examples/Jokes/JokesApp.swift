import Flow
import Foundation

/// Lists joke categories, then shows a random joke from the one that is chosen.
@main
enum JokesApp {
  static func main() async throws {
    var arguments = Array(CommandLine.arguments.dropFirst())
    let allowsExplicit = arguments.contains("--explicit")
    arguments.removeAll { $0 == "--explicit" }
    let address =
      arguments.isEmpty
      ? "https://api.chucknorris.io"
      : arguments.count == 2 && arguments[0] == "--url" ? arguments[1] : ""
    guard let url = URL(string: address), url.host() != nil else {
      FileHandle.standardError.write(Data("Usage: jokes [--url URL] [--explicit]\n".utf8))
      exit(arguments == ["--help"] ? 0 : 2)
    }

    let store = Store(jokes, dependencies: .live(url: url, allowsExplicit: allowsExplicit))
    let screen = await store.subscribe {
      FileHandle.standardOutput.write(Data((view($0) + "\n").utf8))
    }
    _ = await store.states().first { @Sendable in $0.categories != .loading }
    while let line = readLine() {
      try await store.perform(.typed(line.trimmingCharacters(in: .whitespaces)))
    }
    screen.cancel()
    if case .failed = await store.state.categories { exit(1) }
  }
}
