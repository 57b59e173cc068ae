/// How the program ends. Scripts depend on the numbers.
enum ExitStatus: Int32 {
  case done = 0
  case refused = 1
  case wrongUsage = 2
  case unreachable = 3

  static let explanation: String =
    "Exit status: 0 done, 1 refused, 2 wrong usage, 3 daemon unreachable."
}

/// Ends the program with a status, when all has been said.
struct Exit: Error {
  let status: ExitStatus
}

/// The command line is wrong. The description is printed as it is, so it quotes what was typed.
struct UsageError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) {
    self.description = description
  }

  /// Runs `read`, whose refusal of something that was typed becomes wrong usage.
  static func wrapping<Value>(_ read: () throws -> Value) throws -> Value {
    do {
      return try read()
    } catch {
      throw UsageError("\(error)")
    }
  }
}
