/// An action, declared once. Decoding, the schema, help, completions and the reference all come from this.
package struct Definition: Sendable {
  package enum Role: Sendable {
    /// A client's action, which undo can take back.
    case user
    /// A client's request for an effect, which undo passes over.
    case effect
    /// A client's action on the store's past. It needs storage, and cannot be batched.
    case standalone
    /// The daemon's own.
    case own
    /// The daemon's own, but something the user asked for, so undo can take it back.
    case onBehalf
  }

  package let name: String
  package let aliases: [String]
  package let summary: String
  package let parameters: [Declaration]
  package let role: Role
  let apply: @Sendable (inout State, Arguments) throws -> JSON
  /// Says what a reply means.
  package let sentence: @Sendable (_ reply: JSON, Wording) throws -> String

  init(
    _ name: String, aliases: [String] = [], _ summary: String, _ parameters: [any Declared] = [],
    role: Role = .user,
    apply: @escaping @Sendable (inout State, Arguments) throws -> JSON,
    sentence: @escaping @Sendable (JSON, Wording) throws -> String
  ) {
    self.name = name
    self.aliases = aliases
    self.summary = summary
    self.parameters = parameters.map(\.declaration)
    self.role = role
    self.apply = apply
    self.sentence = sentence
  }

  /// One of the daemon's own actions, which nobody reads a reply to.
  static func own(
    _ name: String, _ parameters: [any Declared] = [], role: Role = .own,
    apply: @escaping @Sendable (inout State, Arguments) throws -> Void
  ) -> Definition {
    Definition(name, "", parameters, role: role) {
      try apply(&$0, $1)
      return .null
    } sentence: { _, _ in
      ""
    }
  }

  package var names: [String] { [name] + aliases }
  var isPublic: Bool { role != .own && role != .onBehalf }
}

/// A question about the state, declared like an action.
package struct Query: Sendable {
  package let name: String
  package let summary: String
  package let parameters: [Declaration]
  /// `nil` where only the daemon knows the answer.
  let answer: (@Sendable (State, Arguments) throws -> JSON)?

  init(
    _ name: String, _ summary: String, _ parameters: [any Declared] = [],
    answer: (@Sendable (State, Arguments) throws -> JSON)? = nil
  ) {
    self.name = name
    self.summary = summary
    self.parameters = parameters.map(\.declaration)
    self.answer = answer
  }
}

extension State {
  /// Answers a query as of `stamp`, or checks its arguments and returns `nil` if it is the daemon's to answer.
  package func answer(_ request: Command, _ stamp: Stamp) throws -> JSON? {
    let query = try Catalog.query(request.name)
    let arguments = try Arguments(request, for: query.parameters)
    var present = self
    present.stamp = stamp
    return try query.answer?(present, arguments)
  }
}
