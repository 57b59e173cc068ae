import Client
import Core
import Posix

/// Wrong usage, which exits with 2.
struct UsageError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// Ends the program with a status, when all has been said.
struct Exit: Error {
  let status: Int32
}

enum Program {
  static let summary: String =
    "Talks to vigild, which keeps your fast, timers, to-dos, journal and weather."
  static let statuses: String =
    "Exit status: 0 done, 1 refused, 2 wrong usage, 3 daemon unreachable."

  /// Built only as far as the one that is asked for, since building them all takes a third of a whole run.
  private static let makers: [@Sendable () -> Subcommand] = [
    { .status }, { .send }, { .bar }, { .get }, { .watch }, { .wait }, { .history }, { .stats },
    { .report }, { .todo },
    { .journal }, { .tags },
    { .weather }, { .cloud }, { .undo }, { .redo }, { .log }, { .importFile }, { .export },
    { .doctor }, { .manual },
  ]

  static var commands: [Subcommand] { makers.map { $0() } }

  static func run() -> Int32 {
    var name = ""
    do {
      var words = try arguments()
      // So that "ctl --json status" works as "ctl status --json" does.
      if words.count > 1, words[0] == "--json" { words.swapAt(0, 1) }
      switch words.first {
      case nil: throw UsageError("Name a command.\n\n" + Help.overview)
      case "--version", "version": try Terminal.print("ctl \(Version.release)")
      case "--help", "-h", "help":
        try Terminal.print(words.count > 1 ? Help.page(command(words[1])) : Help.overview)
      case let first?:
        let command = try command(first)
        name = command.name + " "
        let invocation = try Invocation(words.dropFirst(), for: command)
        if invocation.wantsHelp {
          try Terminal.print(Help.page(command, topic: invocation.operands.first))
        } else {
          try command.run(invocation)
        }
      }
      return 0
    } catch let exit as Exit {
      return exit.status
    } catch let error as UsageError {
      Terminal.warn("ctl: \(error)\nSee \"ctl \(name)--help\".")
      return 2
    } catch {
      Terminal.warn("ctl: " + "\(error)".sanitized)
      return error is Unreachable ? 3 : 1
    }
  }

  private static func command(_ name: String) throws -> Subcommand {
    for make in makers where make().name == name { return make() }
    let isAction = (try? Catalog.definition(of: name)) != nil
    throw UsageError(
      "There is no command \(name.quoted)."
        + (isAction ? " Try \"ctl send \(name)\"." : commands.map(\.name).suggestion(for: name)))
  }

  /// `CommandLine.arguments` would mend bad UTF-8 silently, and so store something else than was typed.
  private static func arguments() throws -> [String] {
    try (1..<max(Int(CommandLine.argc), 1)).map { index in
      try CommandLine.unsafeArgv[index].flatMap { String(validatingCString: $0) }
        ?! Refusal.invalid("Argument \(index) is not valid UTF-8.")
    }
  }
}
