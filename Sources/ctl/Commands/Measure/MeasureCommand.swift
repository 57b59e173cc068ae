import Client
import Core
import Formats

/// Adds, corrects and lists the readings of one kind, or lists the kinds.
struct MeasureCommand: Subcommand {
  private enum Verb: String, RecordVerb {
    case edit
    case remove = "rm"
    case list
  }

  private static let atOption: Option = Option(
    "at", "TIME", phrase: .time, help: "When it was measured; now unless given.")
  private static let noteOption: Option = Option("note", "TEXT", help: "A note for the reading.")
  private static let readingOptions: [Option] = [atOption, noteOption]
  private static let listOptions: [Option] =
    ChosenDays.options + [
      MeasurementList.byOption, .limit, .all, .csv, .template(with: Reading.placeholderNames),
    ]

  static let name: String = "measure"
  static let operands: Operands = .many("[KIND [VALUE[UNIT] [TIME] | RANGE | edit N | rm N]]")
  static let options: [Option] = readingOptions + listOptions + [.json]
  static let summary: String = "Records water, mood, ketones or any other number, and draws it."
  static let details: String = """
    KIND is any name. Without a value it lists and draws that kind, and without a kind it lists the \
    kinds. A value is stored in the unit in which it is given. water is in ml, l or oz (of the \
    United States), in ml unless told, and adds up by day. For weight see "ctl weight".
    N is a reading's number, or last.
    """
  static let examples: [String] = [
    "ctl measure water 250ml",
    "ctl measure ketones 1.2 mmol/L yesterday 8pm",
    "ctl measure mood 4 --note 'slept well'",
    "ctl measure water last week",
    "ctl measure mood edit last 3",
  ]

  static var completions: [String] { Quantity.allCases.map(\.rawValue) }

  private let kind: String?
  private let verb: Verb?
  /// What follows the kind and the verb.
  private let words: [String]
  private let arguments: Arguments
  private var printsJSON: Bool { arguments.has(.json) }

  init(_ arguments: Arguments) throws {
    let operands = arguments.operands
    // A reading's number says which kind it is, so "ctl measure rm 12" needs none.
    guard let kind = operands.first, Verb(typed: kind) == nil else {
      self.init(kind: nil, words: operands, arguments)
      return
    }
    guard !kind.isAmount, kind != "add" else {
      throw UsageError("Say first what is measured, as in \"ctl measure water 250ml\".")
    }
    self.init(kind: kind, words: Array(operands.dropFirst()), arguments)
  }

  init(kind: String?, words: [String], _ arguments: Arguments) {
    self.kind = kind
    self.arguments = arguments
    verb = words.first.flatMap(Verb.init(typed:))
    self.words = Array(words.dropFirst(verb != nil || words.first == "add" ? 1 : 0))
  }

  func run() throws {
    if verb == .edit || verb == .remove {
      try arguments.refuse(Self.listOptions, because: "it is for a list")
      return verb == .edit ? try edit() : try remove()
    }
    if verb == nil, let kind, ReadingWords.areReading(words, of: kind, .past) {
      try arguments.refuse(Self.listOptions, because: "it is for a list")
      return try send(words, correcting: nil)
    }
    try arguments.refuse(Self.readingOptions, because: "it goes with a value")
    let list = try MeasurementList(kind: kind, words: words, arguments)
    try arguments.has(.csv) ? list.printCSV() : list.run()
  }

  private func send(_ words: [String], correcting id: String?) throws {
    let fields = TypedFields([
      "kind": kind, "at": arguments.text(Self.atOption), "note": arguments.text(Self.noteOption),
    ])
    let typed = TypedWords(
      grammar: .measurement, words: words, fields: fields, ids: id.map { [$0] } ?? [])
    try typed.sendAndReport(asJSON: printsJSON)
  }

  private func edit() throws {
    guard let reference = words.first,
      words.count > 1 || Self.readingOptions.contains(where: arguments.has)
    else {
      throw UsageError(
        "Name a reading and what changes, as in \"ctl weight edit last 81.4\" or with --at or --note."
      )
    }
    try send(Array(words.dropFirst()), correcting: reference)
  }

  private func remove() throws {
    try arguments.refuse(Self.readingOptions, because: "it goes with a value")
    guard !words.isEmpty else {
      throw UsageError("Name a reading by its number or as last, as in \"ctl weight rm 12\".")
    }
    let connection = try Connection()
    let readings = try words.map { try connection.record(Reading.self, $0, of: kind) }
    let commands = readings.map { Call.removeMeasurement($0.id).command }
    try connection.sendAndReport(commands, asJSON: printsJSON)
  }
}

/// `ctl measure weight`, for short.
struct WeightCommand: Subcommand {
  static let name: String = Quantity.weight.rawValue
  static let operands: Operands = .many("[VALUE[UNIT] [TIME] | RANGE | edit N | rm N]")
  static let options: [Option] = MeasureCommand.options
  static let summary: String = "Records your weight, or lists and draws it with its trend."
  static let details: String = """
    A weight is in kg, lb or stones, and is stored as it is given. The setting display.weight is the \
    unit that it is shown in, and that of a bare number. A value that is far from the others is \
    pointed out, and left out of the trend. The trend is compared with four weeks before, or with \
    the beginning of a longer range. N is a reading's number, or last.
    """
  static let examples: [String] = [
    "ctl weight 81.4",
    "ctl weight 12st 11lb yesterday",
    "ctl weight --year 2025",
    "ctl weight --by month",
    "ctl weight edit last 81.2",
    "ctl weight --csv > weights.csv",
  ]

  static var completions: [String] { ["edit", "rm"] }

  private let command: MeasureCommand

  init(_ arguments: Arguments) {
    command = MeasureCommand(kind: Self.name, words: arguments.operands, arguments)
  }

  func run() throws {
    try command.run()
  }
}
