import Client
import Core

struct ReviewCommand: Subcommand {
  private enum Format: String, CaseIterable {
    case text
    case markdown
  }

  private static let formatOption = Option(
    "format", "FORMAT", choices: Format.allCases.map(\.rawValue),
    help: "What to print; text unless given. Markdown leaves nothing out.")
  private static let markdownOption = Option("markdown", help: "Short for --format markdown.")

  static let name = "review"
  static let operands = Operands.many("[RANGE]")
  static let options = ChosenDays.options + [.all, formatOption, markdownOption, .json]
  static let summary = "Shows the week on one screen, or any other range."
  static let details = """
    It has the fasts against the plan, the weight, the tracked time, what was completed and \
    written, and what comes in the next seven days. Under a plan, a fast is on the day when it began.
    """
  static let examples = [
    "ctl review", "ctl review last week", "ctl review 2026-03 --markdown > march.md",
  ]

  private let days: ChosenDays
  private let listsAll: Bool
  private let format: Format
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    days = try ChosenDays(arguments, words: arguments.operands)
    listsAll = arguments.has(.all)
    printsJSON = arguments.has(.json)
    if printsJSON {
      try arguments.refuse(
        [Self.formatOption, Self.markdownOption], because: "--json says what to print")
    }
    format =
      arguments.has(Self.markdownOption) ? .markdown : arguments.choice(Self.formatOption) ?? .text
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.review(from: days.first, to: days.last)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let review = try connection.ask(query)
    let words = ReviewWords(review: review, wording: review.display.wording(at: .now, in: .system))
    switch format {
    case .text: try Terminal.print(ReviewScreen(words: words, listsAll: listsAll).lines)
    case .markdown: try Terminal.print(ReviewPage(words: words).lines)
    }
  }
}
