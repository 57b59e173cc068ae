import Client
import Core

/// What a list has one of in each line, with the placeholders that `--template` may name.
protocol ListRow {
  static var placeholders: [Placeholder<Self>] { get }
}

/// One value of a row, as text.
struct Placeholder<Row> {
  let name: String
  let value: (Row, ListContext) -> String?

  init(_ name: String, _ value: @escaping (Row, ListContext) -> String?) {
    self.name = name
    self.value = value
  }

  init<Value: CustomStringConvertible>(_ name: String, _ path: KeyPath<Row, Value>) {
    self.init(name) { row, _ in row[keyPath: path].description }
  }
}

/// How the user wants times and units shown.
struct ListContext {
  let display: Display
  let wording: Wording

  /// The day and minute of an instant, in the user's zone.
  func stamp(_ instant: Instant) -> String {
    wording.stamp(wording.zone.local(instant))
  }
}

/// A list's `--template`: exactly one line for each row, and nothing else, as rofi and fzf want it.
struct ListTemplate<Row: ListRow> {
  private let template: Template

  /// Returns `nil` if the option is not given.
  init?(_ arguments: Arguments) throws {
    let template = try arguments.value(.template) { text in
      try Template(text, placeholders: Row.placeholders.map { (key: $0.name, value: "") })
    }
    guard let template else { return nil }
    try arguments.refuse([.json, .names, .csv], because: "--template says what to print")
    self.template = template
  }

  /// A value is put on one line, and holds no tab and nothing that a terminal would obey.
  func print(_ rows: some Sequence<Row>, from connection: Connection) throws {
    let display = try connection.ask(.display)
    let context = ListContext(display: display, wording: display.wording(at: .now, in: .system))
    let values = Dictionary(uniqueKeysWithValues: Row.placeholders.map { ($0.name, $0.value) })
    let lines = rows.map { row in
      template.fill { name in values[name]?(row, context)?.sanitized ?? "" }
    }
    try Terminal.print(lines)
  }
}

extension ListRow {
  /// As in `{number} {text}`.
  static var placeholderNames: String {
    placeholders.map { "{\($0.name)}" }.joined(separator: " ")
  }
}

extension Option {
  /// For looking the option up. A command declares it with `template(with:)`.
  static let template = Option.template(with: "")

  static func template(with placeholders: @autoclosure @escaping @Sendable () -> String) -> Option {
    Option(
      "template", "TEXT",
      help:
        "Lists each as a line of this text, and prints nothing else. It takes \(placeholders()).")
  }
}
