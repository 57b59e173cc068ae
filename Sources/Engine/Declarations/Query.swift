/// How one question is written on the wire, declared once like an action's ``Definition``.
///
/// The type of its answer gives the encoding, the schema, and what a Swift client decodes.
package struct Query: Sendable {
  package let name: String
  package let summary: String
  package let parameters: [Declaration]
  package let resultSchema: @Sendable () -> JSON
  package let decode: @Sendable (Arguments) throws -> Question

  /// Declares a query that the state alone answers.
  package init<Asked: StateQuestion>(
    _ name: String, summary: String, parameters: [any Declared] = [],
    decode: @escaping @Sendable (Arguments) throws -> Asked
  ) {
    self.init(name, summary: summary, parameters: parameters, answer: Asked.Answer.self) {
      arguments in .state(try decode(arguments))
    }
  }

  package init<Answer: Coded>(
    _ name: String, summary: String, parameters: [any Declared] = [], answer: Answer.Type,
    decode: @escaping @Sendable (Arguments) throws -> Question
  ) {
    self.name = name
    self.summary = summary
    self.parameters = parameters.map(\.declaration)
    self.decode = decode
    resultSchema = { Answer.schema }
  }
}

/// A query, decoded.
package enum Question: Sendable {
  /// The state alone answers it.
  case state(any StateQuestion)
  /// Its answer is written a record at a time, and never held as one ``JSON`` value.
  case export
  // Only the daemon can answer these.
  case version
  case health
  /// `owner` says whose, if there can be several.
  case secret(Secret, owner: String? = nil)
  case log(limit: Int, since: Int, onlySteps: Bool)

}

/// A feature's question about the state, with its arguments as properties.
package protocol StateQuestion: Sendable {
  associatedtype Answer: Coded

  /// When and where it is asked, which the daemon puts into the stamp.
  var viewpoint: Viewpoint { get }

  func answer(from state: State, at stamp: Stamp) throws -> Answer

  /// Whether the answer is known to read only a few records.
  ///
  /// Any other answer is written on another thread, which takes a moment to start.
  func isQuick(in state: State) -> Bool
}

extension StateQuestion {
  package var viewpoint: Viewpoint { Viewpoint() }

  package func isQuick(in state: State) -> Bool { false }
}
