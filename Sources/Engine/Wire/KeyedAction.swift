/// A request that has a `code`. That is a key, which no reducer, log or hook may see.
///
/// The daemon stores the key in a file, and the store is only told that file's name.
package struct KeyedAction: Sendable {

  package let code: String
  package let secret: Secret
  fileprivate let withoutCode: Command
  fileprivate let action: @Sendable (_ keyName: String) -> any ClientAction

  package init(
    _ command: Command, code: String, for secret: Secret,
    action: @escaping @Sendable (_ keyName: String) -> any ClientAction
  ) {
    self.code = code
    self.secret = secret
    self.action = action
    var arguments = command.arguments
    arguments["code"] = nil
    withoutCode = Command(command.name, arguments: arguments)
  }
}

extension ChangeRequest {
  /// The same request with no code in it, once the daemon has stored the key under `name`.
  package func replacing(_ keyed: KeyedAction, withKeyNamed name: String) -> ChangeRequest {
    var request = self
    request.operation = .perform(keyed.action(name))
    request.written = .command(keyed.withoutCode)
    return request
  }
}

/// Names a secret that the daemon keeps in a file, and that no reducer sees.
package struct Secret: Hashable, Sendable {
  package let name: String

  package init(name: String) {
    self.name = name
  }
}
