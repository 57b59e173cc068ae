import Client
import Core
import Posix

extension Subcommand {
  private static let style: Option = Option(
    "for", "BAR", "Which bar reads it; plain unless given.",
    choices: BarStyle.allCases.map(\.rawValue) + ["swaybar"])
  private static let once: Option = Option("once", nil, "Prints one line and exits.")
  private static let template: Option = Option(
    "template", "TEXT", "The text, with {placeholders}. {{ and }} are literal braces.")

  static let bar: Subcommand = Subcommand(
    name: "bar", operands: "[timer|todos|weather]",
    summary: "Feeds a status bar, printing a line whenever its text changes.",
    details: BarTopic.Kind.allCases.map {
      "Placeholders for \($0.rawValue): "
        + $0.placeholders.map { "{\($0)} \($1)" }.joined(separator: "; ") + "."
    }.joined(separator: "\n"),
    options: [style, once, template, .timer], choices: { BarTopic.Kind.allCases.map(\.rawValue) },
    examples: [
      "ctl bar --for waybar", "ctl bar --for tmux --once --template '{bar} {remaining}'",
      "ctl bar todos --for polybar",
    ]
  ) { invocation in
    let name = invocation.operands.first ?? "timer"
    let kind =
      try BarTopic.Kind(rawValue: name)
      ?! UsageError("A bar shows timer, todos or weather, not \(name.quoted).")
    let topic = BarTopic(
      kind: kind, timer: invocation[.timer] ?? GoalTimer.fast,
      template: try invocation.read(template) { try Template($0, placeholders: kind.placeholders) })
    let bar = BarStream(
      topic, style: invocation[style].map { BarStyle(rawValue: $0) ?? .i3bar } ?? .plain)
    try invocation.has(once) ? bar.printOnce() : bar.run()
  }
}
