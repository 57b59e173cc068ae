import Client
import Core
import Foundation

/// A status-bar widget, whose text is a function of the daemon's state.
///
/// It prints a line whenever that text changes. The text names the time of the goal and not the
/// time that is left, so the widget needs no timer.
@main
enum Widget {
  static func main() async throws {
    var shownLine: String?
    for try await state in Client().watch() {
      let line = view(state)
      if line == shownLine { continue }
      // A bar reads through a pipe, where `print` would hold the line back.
      try FileHandle.standardOutput.write(contentsOf: Data("\(line)\n".utf8))
      shownLine = line
    }
  }

  private static func view(_ state: State) -> String {
    let openCount = state.todos.count { item in !item.completed }
    return "\(fastView(state.fast)) · \(openCount) to do"
  }

  private static func fastView(_ fast: GoalTimer) -> String {
    guard let goalAt = fast.goalAt else { return "not fasting" }
    if fast.goalReached { return "goal reached" }

    let date = Date(timeIntervalSince1970: TimeInterval(goalAt.seconds))
    let time = date.formatted(date: .omitted, time: .shortened)
    return "fasting until \(time)"
  }
}
