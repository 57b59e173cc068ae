import Client
import Core
import Posix

struct PhoneCommand: Subcommand {
  private enum Verb: String, CaseIterable {
    case setup
    case check
    case link
    case off
  }

  private enum Intent {
    case show
    case setUp(url: String)
    case check
    case link
    case unpair
  }

  private static let webOption: Option = Option(
    "web", help: "Puts the web address in the QR code, in place of the link for Android.")

  /// Longer than the daemon waits for a server, so that its reason is heard.
  private static let timeout: Duration = .seconds(3 * Length.minute)

  static let name: String = "phone"
  static let operands: Operands = .many("[setup URL|check|link|off]")
  static let options: [Option] = [webOption, .json]
  static let summary: String =
    "Starts and finishes the fast from a phone, and gets the goal alert there, with the ntfy app."
  static let details: String = """
    By itself it shows how that stands, and what became of the latest taps.
    setup pairs through the ntfy server at URL, and shows what to subscribe to. link shows that \
    again. check fetches and applies taps now, and waits until the phone is up to date. off unpairs.
    """
  static let examples: [String] = [
    "ctl phone setup https://ntfy.sh", "ctl phone check", "ctl phone off",
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }

  private let intent: Intent
  private let showsWebCode: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    showsWebCode = arguments.has(Self.webOption)
    printsJSON = arguments.has(.json)
    intent = try Self.intent(of: arguments.operands)
  }

  private static func intent(of words: [String]) throws -> Intent {
    guard let first = words.first, words != ["status"] else { return .show }
    switch (Verb(rawValue: first), words.count) {
    case (.setup, 2): return .setUp(url: words[1])
    case (.setup, _):
      throw UsageError("setup takes an ntfy server, as in \"ctl phone setup https://ntfy.sh\".")
    case (.check, 1): return .check
    case (.link, 1): return .link
    case (.off, 1): return .unpair
    case (.some, _): throw UsageError("phone \(first) takes nothing more.")
    case (nil, _): throw UsageError("phone takes \(completions.listed("or")).")
    }
  }

  func run() throws {
    let connection = try Connection()
    switch intent {
    case .show:
      try show(try connection.query("phone"))
      guard !printsJSON, try connection.value(for: Requests.get("/app"))["status"] != "unset" else {
        return
      }
      try Terminal.say(
        "That is about the buttons. \"ctl app devices\" lists the phones with the app.")

    case .setUp(let url):
      let report = try complete(.setUpPhone(server: url), on: connection)
      try throwIfFailed(report)
      try showLink(from: connection, beside: report)

    case .check:
      let report = try complete(.checkPhone, on: connection)
      try throwIfFailed(report)
      try show(report)

    case .link:
      try showLink(from: connection, beside: [:])

    case .unpair:
      try unpair(on: connection)
    }
  }

  private func unpair(on connection: Connection) throws {
    let before = try PhoneReport(json: connection.query("phone"))
    let json = try complete(.unpairPhone, on: connection)
    guard !printsJSON, before.phone.server != nil else { return try show(json) }

    let after = try PhoneReport(json: json)
    let view = try PhoneView(report: after)
    try Terminal.say(view.afterUnpairing)
    let hasFetchedTaps = after.details.taps.json != before.details.taps.json
    if hasFetchedTaps { try Terminal.print([""] + view.tapLines) }
  }

  /// Returns the report from when the work has ended.
  private func complete(_ call: Call<JSON>, on connection: Connection) throws -> JSON {
    try connection.perform(call)
    let busy: [Phone.Status] = [.checking, .leaving]
    _ = try connection.value(at: "/phone", onceNoLonger: busy, timeout: Self.timeout)
    return try connection.query("phone")
  }

  private func throwIfFailed(_ json: JSON) throws {
    let view = try PhoneView(report: PhoneReport(json: json))
    guard let reason = view.reasonForNoSuccess else { return }
    // A script gets its JSON whether or not it failed, and a person the taps that did arrive.
    if printsJSON { try Terminal.print(json) } else { try Terminal.print(view.tapLines) }
    throw SystemError(message: reason)
  }

  private func show(_ json: JSON) throws {
    guard !printsJSON else { return try Terminal.print(json) }
    let view = try PhoneView(report: PhoneReport(json: json))
    try Terminal.say(view.sentences.joined(separator: "\n"))
    if !view.tapLines.isEmpty { try Terminal.print([""] + view.tapLines) }
  }

  private func showLink(from connection: Connection, beside report: JSON) throws {
    let link = try connection.ask(TypedQuery<PhoneLink>("phone.link"))
    guard !printsJSON else { return try Terminal.print(report.merging(link.json)) }
    try PhoneLinkView(link: link).print(withWebCode: showsWebCode)
  }
}
