import Posix

struct LiveCommand: Subcommand {
  static let name: String = "live"
  static let summary: String = "Shows the day full screen and ticking, with keys."
  static let details: String =
    "The keys are \(LiveKey.legends.joined(separator: ", "))."
  static let examples: [String] = ["ctl live"]

  init(_ arguments: Arguments) throws {
    let isCapable = Environment["TERM"] != "dumb"
    guard Descriptor.input.isTerminal, Descriptor.output.isTerminal, isCapable else {
      throw UsageError(
        "live needs a terminal. \"ctl today\" prints the day once, and \"ctl bar\" a line for each change."
      )
    }
  }

  func run() throws {
    try LiveSession().run()
  }
}
