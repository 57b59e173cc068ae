/// The daemon's reply to an action, together with the request that it answers.
package struct ActionReply: Sendable {
  package let request: JSON
  package let members: JSON

  package init(_ reply: JSON, to request: JSON) {
    members = reply
    self.request = request
  }

  /// A member of the reply, such as `result`.
  package subscript(key: String) -> JSON { members[key] }

  /// Whether the action was accepted, but left everything as it was.
  var changedNothing: Bool { members["changed"] == false }

}
