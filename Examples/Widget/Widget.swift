import Client
import Core
import Foundation

/// A status-bar widget: it prints a line for each state of the daemon. Its text has no clock in it, so it never ticks.
@main
enum Widget {
  static func main() async throws {
    var shown: String?
    for try await line in Client().watch().map(view) where line != shown {
      try FileHandle.standardOutput.write(contentsOf: Data((line + "\n").utf8))
      shown = line
    }
  }

  @Sendable static func view(_ state: State) -> String {
    "\(fastView(state.fast)) · \(state.todos.count { !$0.completed }) to do"
  }

  private static func fastView(_ fast: GoalTimer) -> String {
    guard let goalAt = fast.goalAt else { return "not fasting" }
    let time = Date(timeIntervalSince1970: Double(goalAt.seconds)).formatted(
      date: .omitted, time: .shortened)
    return fast.goalReached ? "goal reached" : "fasting until \(time)"
  }
}
