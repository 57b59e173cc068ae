/// Why something was not done. Nothing changed.
///
/// The code is for programs, and the message is for people.
public struct Refusal: Error, Sendable, Equatable, CustomStringConvertible {
  /// The kind of a refusal, for programs to act on. Later releases may add more.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The line is not a request.
    public static let badRequest: Code = Code(rawValue: "bad_request")
    /// An argument is unknown, missing or unusable.
    public static let invalidArgument: Code = Code(rawValue: "invalid_argument")
    /// What was named is not there.
    public static let notFound: Code = Code(rawValue: "not_found")
    /// The store is not as the request expected.
    public static let conflict: Code = Code(rawValue: "conflict")
    /// A limit was passed.
    public static let tooLarge: Code = Code(rawValue: "too_large")

    /// The code as it is on the wire.
    public let rawValue: String

    /// Makes a code from its wire form.
    public init(rawValue: String) {
      self.rawValue = rawValue
    }
  }

  /// The kind of refusal.
  public let code: Code
  /// The cause, and the cure where there is one. It names no client's commands.
  public package(set) var message: String
  /// In a batch, the position of the action that was refused.
  public package(set) var index: Int?

  /// The requests that would help, the likeliest first.
  public package(set) var hints: [Hint] = []
  /// Whether typed words do not fit their grammar, as against a value that cannot be used.
  package var isUsage = false

  /// Makes a refusal, such as one for a test's stand-in for the daemon to throw.
  public init(_ code: Code, _ message: String, index: Int? = nil) {
    self.code = code
    self.message = message
    self.index = index
  }

  /// The message.
  public var description: String { message }

  /// A refusal with the most common code, ``Code/invalidArgument``.
  package static func invalid(_ message: String) -> Refusal {
    Refusal(.invalidArgument, message)
  }

  /// A refusal of words that do not fit their grammar.
  package static func usage(_ message: String) -> Refusal {
    var refusal = invalid(message)
    refusal.isUsage = true
    return refusal
  }

  /// Runs `read`, whose refusal then counts as one of words that do not fit their grammar.
  package static func asUsage<Value>(_ read: () throws -> Value) throws -> Value {
    do {
      return try read()
    } catch var refusal as Refusal {
      refusal.isUsage = true
      throw refusal
    }
  }

  /// The same refusal, with more hints.
  package func suggesting(_ more: [Hint]) -> Refusal {
    var refusal = self
    refusal.hints += more
    return refusal
  }

  package func suggesting(_ more: Hint...) -> Refusal {
    suggesting(more)
  }

  /// Runs `body`, and puts `name` in front of its refusal, as in "goal: Expected a number".
  package static func naming<Value>(
    _ name: @autoclosure () -> String, _ body: () throws -> Value
  ) throws -> Value {
    do {
      return try body()
    } catch var refusal as Refusal {
      refusal.message = "\(name()): \(refusal.message)"
      throw refusal
    }
  }
}
