import Client
import Core
import Posix

extension Subcommand {
  private static let values: Option = Option(
    "values", nil, "Prints the whole value at each change, in place of patches.")

  static let watch: Subcommand = Subcommand(
    name: "watch", operands: "[POINTER]",
    summary: "Prints a snapshot, then a patch for each change.",
    details: "It goes on through restarts of the daemon, with no gap and no repeat.",
    options: [values, .json],
    choices: { pointers },
    examples: ["ctl watch", "ctl watch --values /timers/fast/phase"]
  ) { invocation in
    let pointer = try Pointer(invocation.operands.first ?? "").description
    let feed = Feed(pointer)
    var (value, hasBegun) = (JSON.null, false)
    while true {
      switch try feed.next(or: [.hangUp(of: .output)]) {
      case .snapshot(let message, let line):
        hasBegun = true
        if invocation.has(values) { value = message["value"] }
        try Terminal.write(invocation.has(values) ? value.line : line + [.newline])
      case .change(let message, _) where invocation.has(values):
        let patch = message["patch"].array ?? []
        for operation in patch { try value.perform(operation) }
        if !patch.isEmpty { try Terminal.print(value) }
      case .change(_, let line): try Terminal.write(line + [.newline])
      case .offline(let error) where !hasBegun: throw error
      case .offline, .resumed: break
      case .woken: return
      }
    }
  }
}
