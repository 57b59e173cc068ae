import Core

extension Sandbox {
  /// Sets up sync, and returns the join code.
  @discardableResult
  package func setUpSync(at target: String) throws -> String {
    try String(json: ctl("sync", "setup", target, "--json").json["code"])
  }

  @discardableResult
  package func joinSync(at target: String, code: String, status: Int32 = 0) throws -> Child {
    try ctl("sync", "join", target, input: code + "\n", status: status)
  }
}
