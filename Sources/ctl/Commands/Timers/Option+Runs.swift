import Core

extension Option {
  static let runGoal = Option(
    "goal", "GOAL", values: .words(Length.presets.map(\.key)), help: "The goal of this run.")
  static let runStart = Option(
    "at", "TIME", aliases: ["start"], phrase: .time, help: "When it started.")

}
