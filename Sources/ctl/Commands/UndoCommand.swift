import Client
import Core

struct UndoCommand: Subcommand {
  static let name: String = "undo"
  static let operands: Operands = .one("[N]")
  static let options: [Option] = [.json]
  static let summary: String = "Takes back the latest action, or the latest N."
  static let examples: [String] = ["ctl undo"]

  private let steps: Steps

  init(_ arguments: Arguments) throws {
    steps = try Steps(arguments)
  }

  func run() throws {
    try steps.take(.undo)
  }
}

struct RedoCommand: Subcommand {
  static let name: String = "redo"
  static let operands: Operands = .one("[N]")
  static let options: [Option] = [.json]
  static let summary: String = "Brings back what undo took."
  static let examples: [String] = ["ctl redo"]

  private let steps: Steps

  init(_ arguments: Arguments) throws {
    steps = try Steps(arguments)
  }

  func run() throws {
    try steps.take(.redo)
  }
}

/// A number of steps through the store's past, in either direction.
private struct Steps {
  private let count: Int
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    guard let count = Int(arguments.operands.first ?? "1"), count > 0 else {
      throw UsageError("N is a number of steps, from 1 up.")
    }
    self.count = count
    printsJSON = arguments.has(.json)
  }

  /// Each step is a change of its own, since undo and redo cannot be batched.
  func take(_ step: Call<JSON>) throws {
    let connection = try Connection()
    for _ in 0..<count {
      try connection.sendAndReport([step.command], asJSON: printsJSON)
    }
  }
}
