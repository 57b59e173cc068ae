import Client
import Core
import Host
import Posix

struct CloudCommand: Subcommand {
  private enum Verb: String, CaseIterable {
    case store
    case list
    case restore
    case code
  }

  private static let deletedOption: Option = Option(
    "deleted", help: "Has restore also bring back records that are known to have been deleted.")
  private static let timeout: Duration = .seconds(Length.hour)

  static let name: String = "cloud"
  static let operands: Operands = .many("[store|list|restore [DAY|COPY]|code]")
  static let options: [Option] = [
    deletedOption, .template(with: CloudListing.Copy.placeholderNames), .json,
  ]
  static let summary: String = "Keeps encrypted copies of the store in a WebDAV folder."
  static let details: String = """
    By itself it shows how that stands. store uploads a copy, and the first time prints its \
    recovery code. code prints that again. list shows the copies.
    restore merges each device's newest copy into the store, or its last one up to DAY, or the one \
    named COPY. If it needs a code, it reads that from the terminal or standard input.
    """
  static let examples: [String] = [
    "ctl cloud store", "ctl cloud restore", "ctl cloud restore yesterday --deleted",
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }

  /// `nil` to only show how it stands.
  private var verb: Verb?
  private var copy: String?
  private var day: Day?
  private let bringsBackDeleted: Bool
  private let printsJSON: Bool
  private let template: ListTemplate<CloudListing.Copy>?

  init(_ arguments: Arguments) throws {
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
    bringsBackDeleted = arguments.has(Self.deletedOption)
    if let word = arguments.operands.first {
      verb = Verb(rawValue: word)
      guard verb != nil else { throw UsageError("cloud takes \(Self.completions.listed("or")).") }
    }
    if verb != .list { try arguments.refuse([.template], because: "it is for list") }
    let choice = arguments.operands.dropFirst().joined(separator: " ").nonEmpty
    guard verb == .restore || (choice == nil && !bringsBackDeleted) else {
      throw UsageError("Only cloud restore takes a day, a copy or --deleted.")
    }
    guard let choice else { return }
    if choice.hasPrefix("vigil-") {
      copy = choice
      return
    }
    // The message does not repeat it, since it may be the code.
    guard let days = try? TimeReader.past.days(choice) else {
      throw UsageError(
        """
        restore takes a day, such as yesterday or 2026-03-01, or a name from "ctl cloud list". \
        It asks for a code if it needs one.
        """)
    }
    day = days.upperBound
  }

  func run() throws {
    let connection = try Connection()
    switch verb {
    case nil: try show(connection.value(for: Requests.get("/cloud")))
    case .store: try store(on: connection)
    case .list: try list(on: connection)
    case .restore: try restore(on: connection)
    case .code: try printCode(from: connection)
    }
  }

  /// The code is printed before the upload ends, so that Ctrl-C cannot leave a copy without it.
  private func store(on connection: Connection) throws {
    let reply = try connection.request(Call.storeInCloudShowingCode.command.json)
    var newCode: JSON?
    if reply["encrypts"] == true {
      let recovery = try connection.ask(TypedQuery<RecoveryCode>("cloud.code"))
      if recovery.isNew { newCode = recovery.code.json }
      if recovery.isNew, !printsJSON { try CloudView.printNewCode(recovery) }
    }
    try report(resultOfTransfer(on: connection).with("code", newCode))
  }

  /// Asks for each code that is missing. Without one, it restores what it can.
  private func restore(on connection: Connection) throws {
    func attempt(code: String?, needsAllKeys: Bool) throws -> JSON {
      try connection.perform(
        .restoreCloudCopies(
          copy: copy, day: day, deleted: bringsBackDeleted ? true : nil, code: code,
          needsAllKeys: needsAllKeys))
      return try resultOfTransfer(on: connection)
    }

    var result = try attempt(code: nil, needsAllKeys: true)
    while case let cloud = try Cloud(json: result), cloud.lacksKey {
      if Descriptor.input.isTerminal {
        Terminal.warn(cloud.error?.followed(by: cloud.hints).sanitized ?? "")
      }
      guard let code = try SecretInput.read(prompt: "The code, or Enter to go on without") else {
        return try report(attempt(code: nil, needsAllKeys: false))
      }
      result = try attempt(code: code, needsAllKeys: true)
    }
    try report(result)
  }

  private func list(on connection: Connection) throws {
    try connection.perform(.listCloudCopies)
    let json = try connection.answerOnceIdle(to: "cloud.copies")
    let listing = try CloudListing(json: json)
    if let error = listing.error { throw SystemError(message: error.sanitized) }
    guard !printsJSON else { return try Terminal.print(json["copies"]) }
    if let template { return try template.print(listing.copies, from: connection) }
    try Terminal.print(CloudView.lines(of: listing, connection.wording()))
  }

  private func printCode(from connection: Connection) throws {
    let recovery = try connection.ask(TypedQuery<RecoveryCode>("cloud.code"))
    try printsJSON ? Terminal.print(recovery.json) : Terminal.print(recovery.code)
  }

  private func resultOfTransfer(on connection: Connection) throws -> JSON {
    let busy: [Cloud.Status] = [.storing, .restoring]
    return try connection.value(at: "/cloud", onceNoLonger: busy, timeout: Self.timeout)
  }

  private func show(_ json: JSON) throws {
    guard !printsJSON else { return try Terminal.print(json) }
    try Terminal.say(CloudView.summary(of: Cloud(json: json), Connection().wording()))
  }

  private func report(_ json: JSON) throws {
    let cloud = try Cloud(json: json)
    guard cloud.status == .failed else { return try show(json) }
    // A script gets its JSON whether or not the transfer failed.
    if printsJSON { try Terminal.print(json) }
    throw SystemError(message: CloudView.summary(of: cloud, try Connection().wording()))
  }
}
