/// A request that would help, for a client to word or to offer as a button.
///
/// It may lack an argument that only the user can give, such as a server's address.
public struct Hint: Sendable, Equatable {
  /// An action or a query, such as `{"action":"finish"}`.
  public package(set) var request: JSON
  /// What it would do, as the rest of a sentence that begins with it, such as "ends it".
  public package(set) var purpose: String

  package init(request: JSON, purpose: String) {
    self.request = request
    self.purpose = purpose
  }

  /// An argument that is `nil` is left out.
  package static func action(
    _ name: String, _ purpose: String, _ arguments: KeyValuePairs<String, JSON?> = [:]
  ) -> Hint {
    Hint(request: ["action": name.json], arguments, purpose: purpose)
  }

  package static func query(
    _ name: String, _ purpose: String, _ arguments: KeyValuePairs<String, JSON?> = [:]
  ) -> Hint {
    Hint(request: ["query": name.json], arguments, purpose: purpose)
  }

  package static func get(_ pointer: String, _ purpose: String) -> Hint {
    Hint(request: ["get": pointer.json], purpose: purpose)
  }

  private init(request: JSON, _ arguments: KeyValuePairs<String, JSON?>, purpose: String) {
    let whole = arguments.reduce(request) { request, argument in
      request.with(argument.key, argument.value)
    }
    self.init(request: whole, purpose: purpose)
  }
}
