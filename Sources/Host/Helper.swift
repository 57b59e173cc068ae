import Core
import Posix

/// A program that is installed beside `ctl`. Its help and its manual page both come from this.
package struct Helper: Sendable {
  /// How the line begins that `vigil-app` prints once its socket can be asked.
  package static let ready = "Ready"

  package static let app = Helper(
    name: "vigil-app", purpose: "serve Vigil's app to a browser on this machine",
    summary: """
      Serves the app on 127.0.0.1, to this user only. "ctl app" starts it, and it ends by itself \
      when no page has been open for \(Length.text(Limit.appIdleSeconds)).
      """,
    options: [("--idle DURATION", "Ends after this long without a page.")])

  package static let tray = Helper(
    name: "vigil-tray", purpose: "show Vigil's fast in the panel",
    summary: """
      Shows the fast as an icon in the panel, with a menu to start it, to end it and to open the app. \
      To have it at each login, run "systemctl --user enable --now vigil-tray".
      """,
    options: [])

  package let name: String
  package let purpose: String
  package let summary: String
  package let options: [(usage: String, help: String)]

  package var unknownArguments: Refusal {
    .usage("Unknown arguments. See \"\(name) --help\".")
  }

  /// Answers `--help` and `--version`, or else calls `run`. An error ends the program.
  package func main(_ run: (_ arguments: [String]) throws -> Void) {
    do {
      switch Array(CommandLine.arguments.dropFirst()) {
      case ["--version"]: try Descriptor.output.write(line: "\(name) \(Version.release)")
      case ["--help"], ["-h"]: try Descriptor.output.write(line: help)
      case let arguments: try run(arguments)
      }
    } catch {
      // There is nowhere left to report an error that cannot be written.
      try? Descriptor.error.write(line: "\(name): \(error)")
      let isWrongUsage = (error as? Refusal)?.isUsage ?? false
      CurrentProcess.exit(status: isWrongUsage ? 2 : 1)
    }
  }

  private var help: String {
    let lines = options.map { usage, help in "\n  \(usage)\n      \(help)" }
    return "Usage: \(name) [OPTION]\n\n\(summary)\n\(lines.joined())\n  --version"
  }
}
