import Core
import Host

struct ManualCommand: Subcommand {
  private enum Document: String, CaseIterable {
    case bash
    case zsh
    case fish
    case config
    case reference
    case typescript
    case ctlPage = "ctl.1"
    case daemonPage = "vigild.1"
    case appPage = "vigil-app.1"
    case trayPage = "vigil-tray.1"
    case configurationPage = "vigil-config.5"

    var text: String {
      switch self {
      case .bash: BourneCompletions.bash
      case .zsh: BourneCompletions.zsh
      case .fish: FishCompletions.script
      case .config: ExampleConfiguration.text
      case .reference: Reference.markdown
      case .typescript: TypeScript.module
      case .ctlPage: ManPage.ctl
      case .daemonPage: ManPage.daemon
      case .appPage: ManPage.page(of: .app)
      case .trayPage: ManPage.page(of: .tray)
      case .configurationPage: ManPage.configuration
      }
    }
  }

  static let name: String = "manual"
  static let operands: Operands = .one("DOCUMENT")
  static let summary: String =
    "Prints an example configuration, shell completions, a manual page or TypeScript types."
  static let details: String = "DOCUMENT is \(completions.listed("or"))."
  static let examples: [String] = ["ctl manual config"]

  static var completions: [String] { Document.allCases.map(\.rawValue) }

  private let document: Document

  init(_ arguments: Arguments) throws {
    guard let word = arguments.operands.first, let document = Document(rawValue: word) else {
      throw UsageError("Name one of \(Self.completions.listed("or")).")
    }
    self.document = document
  }

  func run() throws {
    try Terminal.print(document.text)
  }
}
