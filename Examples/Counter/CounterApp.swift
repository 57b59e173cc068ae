import Flow
import Foundation

/// Reads `+` and `-` lines, and prints the count after each.
@main
enum CounterApp {
  static func main() async throws {
    let store = Store(counter)

    while let line = readLine() {
      let text = line.trimmingCharacters(in: .whitespaces)
      if text.isEmpty { continue }
      guard let action = CounterAction(rawValue: text) else {
        try write("Type + or -.", to: .standardError)
        continue
      }

      try await store.send(action)
      let count = await store.state
      try write("\(count)", to: .standardOutput)
    }
  }

  /// Writes a line at once, where `print` would hold it back if the output is a pipe.
  private static func write(_ line: String, to file: FileHandle) throws {
    try file.write(contentsOf: Data("\(line)\n".utf8))
  }
}
