/// What typed words mean, for any client. It keeps nothing, and changes nothing.
enum InputFeature: StoreFeature {
  static var queries: [Query] { [ParseQuestion.query] }
}

/// What typed words can be read as.
package enum Grammar: String, Coded, CaseIterable {
  case todo
  case filter
  case entry
  case search
  case start
  case finish
  case adjust
  case timer
  case track
  case pause
  case resume
  case goal
  case plan
  case rest
  case history
  case measurement
  case action

  var reader: any WordReader.Type {
    switch self {
    case .todo: TodoInput.self
    case .filter: FilterInput.self
    case .entry: EntryInput.self
    case .search: SearchInput.self
    case .start: StartInput.self
    case .finish: FinishInput.self
    case .adjust: AdjustInput.self
    case .timer: TimerInput.self
    case .track: TrackInput.self
    case .pause: PauseInput.self
    case .resume: ResumeInput.self
    case .goal: GoalInput.self
    case .plan: PlanInput.self
    case .rest: RestInput.self
    case .history: HistoryInput.self
    case .measurement: MeasurementInput.self
    case .action: ActionInput.self
    }
  }
}

/// The rules of one ``Grammar``.
protocol WordReader: SendableMetatype {
  /// The values that may be given by name, or `nil` for any.
  static var fieldNames: [String]? { get }
  /// How many records it can change at a time.
  static var mostRecords: Int { get }

  static func read(_ input: TypedInput) throws -> Parsed
}

extension WordReader {
  static var mostRecords: Int { 0 }
}

extension Hint {
  /// A hint at typing these words and fields.
  static func parse(
    _ grammar: Grammar, _ purpose: String, id: String? = nil, text: String? = nil,
    fields: TypedFields? = nil
  ) -> Hint {
    .query(
      "parse", purpose,
      ["as": grammar.json, "id": id?.json, "text": text?.json, "fields": fields?.json])
  }

  /// Invented words. The hint only parses them, so a client that follows it changes nothing.
  static func example(
    of grammar: Grammar, _ text: String, showing purpose: String = "shows the form"
  ) -> Hint {
    .parse(grammar, purpose, text: text)
  }
}
