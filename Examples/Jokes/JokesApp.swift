import Flow
import Foundation

/// Lists joke categories, then shows a random joke from the one that is chosen.
///
/// This file only connects the terminal to the store: lines go in as actions, and states come out
/// through the view.
@main
enum JokesApp {
  private static let badUsageStatus: Int32 = 2

  static func main() async throws {
    let arguments = Array(CommandLine.arguments.dropFirst())
    guard let options = Options(arguments) else {
      write(Options.usage, to: .standardError)
      let wantsHelp = arguments.filter { argument in argument != "--explicit" } == ["--help"]
      exit(wantsHelp ? EXIT_SUCCESS : badUsageStatus)
    }

    let context = Context.live(url: options.url, allowsExplicit: options.allowsExplicit)
    let store = Store(jokes, dependencies: context)
    let screen = await store.subscribe { state in write(view(state), to: .standardOutput) }

    // A line means nothing until there are categories to choose from.
    for await state in store.states() where state.categories != .loading {
      break
    }
    // `perform` waits for the joke, so piped input gets its answers in order.
    while let line = readLine() {
      try await store.perform(.typed(line.trimmingCharacters(in: .whitespaces)))
    }
    screen.cancel()

    if case .failed = await store.state.categories {
      exit(EXIT_FAILURE)
    }
  }

  /// Writes a line at once, where `print` would hold it back if the output is a pipe.
  private static func write(_ line: String, to file: FileHandle) {
    file.write(Data("\(line)\n".utf8))
  }
}
