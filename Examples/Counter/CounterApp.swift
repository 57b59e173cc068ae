import Flow
import Foundation

/// Reads `+` and `-` lines, and prints the count after each.
@main
enum CounterApp {
  static func main() async throws {
    let store = Store(counter)
    while let line = readLine()?.trimmingCharacters(in: .whitespaces) {
      if let action = CounterAction(rawValue: line) {
        try await store.send(action)
        try FileHandle.standardOutput.write(contentsOf: Data("\(await store.state)\n".utf8))
      } else if !line.isEmpty {
        try FileHandle.standardError.write(contentsOf: Data("Type + or -.\n".utf8))
      }
    }
  }
}
