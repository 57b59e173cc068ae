import Client
import Core

struct SearchCommand: Subcommand {
  private static let screenful = 50

  static let name = "search"
  static let operands = Operands.many("WORD …")
  static let operandValues = Values.tags(prefix: "+")
  static let options =
    ChosenDays.options + [.limit, .all, .template(with: SearchHit.placeholderNames), .json]
  static let summary = "Searches to-dos, the journal, and the notes of runs and readings."
  static let details = """
    It finds the records that have all the words, in any letter case, and shows their matching \
    lines. +name or @name asks for a tag, and -name leaves one out. It lists the latest \
    \(screenful) unless told otherwise.
    """
  static let examples = [
    "ctl search invoice", "ctl search headache --year 2025", "ctl search +acme -billing",
  ]

  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    option(spelled: dashedWord) == nil
  }

  private let words: SearchWords
  private let days: ChosenDays
  private let limit: Int?
  private let isLimitChosen: Bool
  private let template: ListTemplate<SearchHit>?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    words = SearchWords(arguments.operands.flatMap(\.words))
    guard !words.isEmpty else {
      throw UsageError("Say what to look for, as in \"ctl search invoice\".")
    }
    days = try ChosenDays(arguments)
    limit = try arguments.listLimit(screenful: Self.screenful)
    isLimitChosen = arguments.has(.limit)
    template = try ListTemplate(arguments)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.search(from: days.first, to: days.last, limit: limit).narrowed(by: words)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let hits = try connection.ask(query)
    if let template { return try template.print(hits, from: connection) }
    let tags = words.tags + words.excludedTags
    guard !hits.isEmpty else {
      let remarks = try connection.remarks(onUnknownTags: tags)
      return try Terminal.say("Nothing matches\(days.phrase).\(remarks)")
    }

    let wording = try connection.wording()
    var blocks = hits.map { hit in Self.lines(of: hit, wording) }
    if hits.count == limit, !isLimitChosen {
      blocks.append(["For older ones add --all.".styled(.dim)])
    }
    try Terminal.print(Array(blocks.joined(separator: [""])))
    try connection.warn(ofUnknownTags: tags)
  }

  private static func lines(of hit: SearchHit, _ wording: Wording) -> [String] {
    let title =
      "\(hit.title.sanitized) #\(hit.number)  \(wording.stamp(hit.time.local(in: wording.zone)))"
    let tags = hit.tags.asTagWords.sanitized.nonEmpty.map { " " + $0 } ?? ""
    return [title.styled(.bold) + tags.styled(.dim)] + hit.excerpt.shownLines
  }
}
