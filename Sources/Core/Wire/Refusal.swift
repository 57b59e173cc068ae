/// Why something was not done. Nothing changed.
public struct Refusal: Error, Sendable, Equatable, CustomStringConvertible {
  /// The kind of a refusal, for programs to act on. Later releases may add more.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code as it is on the wire.
    public let rawValue: String
    /// Makes a code from its wire form.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The line is not a request.
    public static let badRequest: Code = Code(rawValue: "bad_request")
    /// No action has that name.
    public static let unknownAction: Code = Code(rawValue: "unknown_action")
    /// An argument is unknown, missing or unusable.
    public static let invalidArgument: Code = Code(rawValue: "invalid_argument")
    /// What was named is not there.
    public static let notFound: Code = Code(rawValue: "not_found")
    /// The timer is running.
    public static let alreadyRunning: Code = Code(rawValue: "already_running")
    /// The timer is not running.
    public static let notRunning: Code = Code(rawValue: "not_running")
    /// Two fasts would overlap.
    public static let overlap: Code = Code(rawValue: "overlap")
    /// The store is not as the request expected.
    public static let conflict: Code = Code(rawValue: "conflict")
    /// A limit was passed.
    public static let tooLarge: Code = Code(rawValue: "too_large")
    /// The database cannot be read or written.
    public static let storage: Code = Code(rawValue: "storage")
    /// The feature needs a setting first.
    public static let notConfigured: Code = Code(rawValue: "not_configured")
  }

  /// The kind of refusal.
  public let code: Code
  /// The cause, and the cure where there is one.
  public package(set) var message: String
  /// In a batch, the position of the action that was refused.
  public package(set) var index: Int?
  /// The message.
  public var description: String { message }

  package init(_ code: Code, _ message: String) {
    self.code = code
    self.message = message
  }

  /// Any error that is not a refusal comes from the system underneath the store.
  package init(_ error: any Error) { self = error as? Refusal ?? Refusal(.storage, "\(error)") }

  package init(reply: JSON) {
    let error = reply["error"]
    self.init(
      Code(rawValue: error["code"].string ?? ""), error["message"].string ?? "The daemon refused.")
    index = error["index"].int
  }

  package var reply: JSON {
    let error: JSON = ["code": code.rawValue.json, "message": message.json]
    let reply: JSON = ["ok": false, "error": error.with("index", index?.json)]
    return reply.with("index", index?.json)
  }

  package static func invalid(_ message: String) -> Refusal { Refusal(.invalidArgument, message) }

  /// Runs `body`, and puts `name` in front of its refusal.
  package static func naming<Value>(_ name: @autoclosure () -> String, _ body: () throws -> Value)
    throws -> Value
  {
    do {
      return try body()
    } catch var refusal as Refusal {
      refusal.message = "\(name()): \(refusal.message)"
      throw refusal
    }
  }
}

infix operator ?! : NilCoalescingPrecedence

/// Unwraps a value, or throws.
package func ?! <Value>(value: Value?, error: @autoclosure () -> any Error) throws -> Value {
  guard let value else { throw error() }
  return value
}
