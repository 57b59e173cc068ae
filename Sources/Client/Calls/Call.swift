import Core

/// An action with the type of its result, such as `.start(goal: .seconds(16 * 3600))`.
///
/// Every action that a client may send has one, with all its arguments. An argument that is left
/// at `nil` is not sent. Where a call takes a record's `id`, its number or `last` will do too.
public struct Call<Value: Sendable>: Sendable {
  /// The action as it goes over the wire, which is what a batch takes.
  public let command: Command
  /// Takes the result from the whole reply.
  let read: @Sendable (JSON) throws -> Value
}

extension Call where Value: Coded {
  /// A call whose value is the `result` of the reply.
  init(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) {
    self.init(command: Command(name, arguments)) { reply in try Value(json: reply["result"]) }
  }
}

extension Call<JSON> {
  /// Any action, with its result as JSON.
  public static func command(_ command: Command) -> Call {
    Call(command: command) { reply in reply["result"] }
  }
}

extension Duration {
  /// The wire takes a length as a number of seconds.
  var json: JSON { .double(self / .seconds(1)) }
}
