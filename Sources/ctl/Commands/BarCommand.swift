import Core

struct BarCommand: Subcommand {
  /// swaybar speaks i3bar's protocol.
  private static let swaybar: String = "swaybar"

  private static let styleOption: Option = Option(
    "for", "BAR", choices: BarStyle.allCases.map(\.rawValue) + [swaybar],
    help: "Which bar reads it; plain unless given.")
  private static let onceOption: Option = Option("once", help: "Prints one line and exits.")
  private static let templateOption: Option = Option(
    "template", "TEXT", help: "The text, with {placeholders}. {{ and }} are literal braces.")

  private static let topics: [any BarTopic.Type] = [
    TimerTopic.self, ActiveTopic.self, TrackTopic.self, TodosTopic.self, WeightTopic.self,
    WeatherTopic.self,
  ]

  static let name: String = "bar"
  static let operands: Operands = .many("[timer|active|track|todos [FILTER]|weight|weather]")
  static let options: [Option] = [styleOption, onceOption, templateOption, .timer]
  static let summary: String = "Feeds a status bar, printing a line whenever its text changes."
  static let examples: [String] = [
    "ctl bar --for waybar",
    "ctl bar --for tmux --once --template '{bar} {remaining}'",
    "ctl bar active --for waybar",
    "ctl bar todos +work due:today --for polybar",
  ]

  static var details: String {
    let paragraphs = topics.map { topic in
      let placeholders = topic.placeholders.map { name, meaning in "{\(name)} \(meaning)" }
      let besides = topic.borrowedPlaceholders.isEmpty ? "" : ", besides those of a timer"
      return "Placeholders for \(topic.name)\(besides): \(placeholders.joined(separator: "; "))."
    }
    let active =
      "active shows the running timer that ends soonest, or the stopwatch, or else the fast."
    let todos = "todos takes the words that narrow a list in \"ctl todo\"."
    return ([active + " " + todos] + paragraphs).joined(separator: "\n")
  }

  static var completions: [String] { topics.map { $0.name } }

  /// After `todos`, a word with a dash is a tag to leave out.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    operands.first == TodosTopic.name && option(spelled: dashedWord) == nil
  }

  private let topic: any BarTopic
  private let style: BarStyle
  private let printsOnce: Bool

  init(_ arguments: Arguments) throws {
    let topicName = arguments.operands.first ?? TimerTopic.name
    guard let topicType = Self.topics.first(where: { $0.name == topicName }) else {
      throw UsageError("A bar shows \(Self.completions.listed("or")), not \(topicName.quoted).")
    }
    let filter = Array(arguments.operands.dropFirst())
    if let surplus = filter.first, topicName != TodosTopic.name {
      throw UsageError("bar \(topicName) does not take \(surplus.quoted).")
    }
    let template = try arguments.value(Self.templateOption) { text in
      let placeholders = Array(topicType.borrowedPlaceholders) + topicType.placeholders
      return try Template(text, placeholders: placeholders)
    }
    let timer = arguments.text(.timer) ?? GoalTimer.fast
    topic = topicType.init(options: BarOptions(template: template, timer: timer, filter: filter))

    if arguments.text(Self.styleOption) == Self.swaybar {
      style = .i3bar
    } else {
      style = arguments.choice(Self.styleOption) ?? .plain
    }
    printsOnce = arguments.has(Self.onceOption)
  }

  func run() throws {
    try topic.checkOptions()
    let bar = Bar(topic: topic, style: style)
    if printsOnce {
      try bar.printOnce()
    } else {
      try BarStream(bar).run()
    }
  }
}
