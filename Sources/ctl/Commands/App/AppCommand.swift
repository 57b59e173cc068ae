import Client
import Core
import Host
import Posix

struct AppCommand: Subcommand {
  private enum Verb: String, CaseIterable {
    case export
    case pair
    case link
    case check
    case devices
    case unpair
  }

  private enum Intent {
    case open
    case export(folder: String)
    case pair(relay: String)
    case link(name: String?)
    case check
    case list
    case unpair(name: String)
  }

  private static let noOpenOption = Option(
    "no-open", help: "Prints an address that lets any browser in. Keep it to yourself.")
  private static let urlOption = Option(
    "url", "APP", help: "With pair: where the exported files are served, unless app.url says.")
  private static let nameOption = Option(
    "name", "NAME", help: "With pair: what to call the phone.")

  static let name = "app"
  static let operands = Operands.many("[export DIR|pair RELAY|link|check|devices|unpair NAME]")
  static let options = [noOpenOption, urlOption, nameOption, .json]
  static let summary = "Opens the app in the browser, or takes it to a phone."
  static let details = """
    By itself it starts vigil-app, which serves the page to this user on 127.0.0.1 and ends when it \
    is unused.
    export writes the phone's files, for any host with HTTPS. pair shows a QR code for one more \
    phone, with the ntfy server RELAY between them. link [NAME] shows that again. check fetches and \
    applies what phones have sent, and waits until their view is up to date. devices lists them, \
    and unpair shuts one out.
    """
  static let examples = [
    "ctl app", "ctl app --no-open --json", "ctl app export ~/vigil-app",
    "ctl app pair https://ntfy.sh --url https://vigil.example.org/", "ctl app unpair phone",
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }

  private let intent: Intent
  private let opensBrowser: Bool
  private let page: String?
  private let deviceName: String?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    intent = try Self.intent(of: arguments.operands)
    opensBrowser = !arguments.has(Self.noOpenOption)
    page = arguments.text(Self.urlOption)
    deviceName = arguments.text(Self.nameOption)
    printsJSON = arguments.has(.json)

    let verb = arguments.operands.first
    if verb != Verb.pair.rawValue, page != nil || deviceName != nil {
      throw UsageError("--url and --name go with \"ctl app pair\".")
    }
    if let verb, !opensBrowser {
      throw UsageError("app \(verb) opens no browser, so leave out --no-open.")
    }
  }

  private static func intent(of words: [String]) throws -> Intent {
    guard let first = words.first else { return .open }
    switch (Verb(rawValue: first), words.count) {
    case (.export, 2): return .export(folder: words[1])
    case (.export, _):
      throw UsageError("export takes a folder, as in \"ctl app export ~/vigil-app\".")
    case (.pair, 2): return .pair(relay: words[1])
    case (.pair, _):
      throw UsageError(
        "pair takes an ntfy server, as in \"ctl app pair https://ntfy.sh --url APP\".")
    case (.link, 1...2): return .link(name: words.dropFirst().first)
    case (.unpair, 2): return .unpair(name: words[1])
    case (.unpair, _), (.link, _):
      throw UsageError("\(first) takes one phone's name. \"ctl app devices\" lists them.")
    case (.check, 1): return .check
    case (.devices, 1): return .list
    case (.some, _): throw UsageError("app \(first) takes nothing more.")
    case (nil, _): throw UsageError("app takes \(completions.listed("or")), or nothing.")
    }
  }

  func run() throws {
    switch intent {
    case .open: try DesktopApp(opensBrowser: opensBrowser, printsJSON: printsJSON).open()
    case .export(let folder): try export(to: folder)
    case .pair(let relay): try phones().pair(through: relay, page: page, name: deviceName)
    case .link(let name): try phones().showLink(of: name)
    case .check: try phones().check()
    case .list: try phones().list()
    case .unpair(let name): try phones().unpair(name)
    }
  }

  private func phones() throws -> PhoneApps {
    PhoneApps(connection: try Connection(), printsJSON: printsJSON)
  }

  private func export(to folder: String) throws {
    let (names, others) = try StaticSite.export(to: folder)
    guard !printsJSON else {
      return try Terminal.print(["folder": folder.json, "files": names.json] as JSON)
    }
    try Terminal.say(
      """
      Wrote \(names.count.counted("file")) to \(folder.quoted). They hold none of your data. Serve \
      them with HTTPS at an address of their own, and then run "ctl app pair RELAY --url ADDRESS".
      """)
    guard !others.isEmpty else { return }
    try Terminal.say(
      "A host would also publish what else is there: \(others.sorted().listed(atMost: 5, naming: \.quoted))."
    )
  }
}
