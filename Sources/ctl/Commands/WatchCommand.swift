import Client
import Core
import Posix

struct WatchCommand: Subcommand {
  private static let valuesOption: Option = Option(
    "values", help: "Prints the whole value at each change, in place of patches.")

  static let name: String = "watch"
  static let operands: Operands = .one("[POINTER]")
  static let options: [Option] = [valuesOption, .json]
  static let summary: String = "Prints a snapshot, then a patch for each change."
  static let details: String =
    "It goes on through restarts of the daemon, with no gap and no repeat."
  static let examples: [String] = ["ctl watch", "ctl watch --values /timers/fast/phase"]

  static var completions: [String] { GetCommand.completions }

  private let pointer: Pointer
  private let printsValues: Bool

  init(_ arguments: Arguments) throws {
    pointer = try Pointer(arguments.operands.first ?? "")
    printsValues = arguments.has(Self.valuesOption)
  }

  func run() throws {
    let feed = Feed(pointer.description)
    var value = JSON.null
    var hasBegun = false
    while true {
      switch try feed.next(or: [.hangUp(of: .output)]) {
      case .snapshot(let message, let line):
        hasBegun = true
        if printsValues {
          value = message["value"]
          try Terminal.print(value)
        } else {
          try Terminal.write(line + [.newline])
        }
      case .change(let message, let line):
        if printsValues {
          try applyAndPrint(message["patch"].array ?? [], to: &value)
        } else {
          try Terminal.write(line + [.newline])
        }
      case .offline(let error):
        // A daemon that goes away is waited for, but one that was never there is an error.
        if !hasBegun { throw error }
      case .resumed, .timedOut:
        break
      case .woken:
        return
      }
    }
  }

  private func applyAndPrint(_ patch: [JSON], to value: inout JSON) throws {
    // An event can come with no change to the value.
    guard !patch.isEmpty else { return }
    for operation in patch {
      try value.perform(operation)
    }
    try Terminal.print(value)
  }
}
