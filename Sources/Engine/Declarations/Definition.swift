/// How one action is written on the wire, declared once.
///
/// Decoding, the JSON Schema, help, completions and the reference all come from this.
package struct Definition: Sendable {
  /// Who may send an action, and how.
  package enum Role: Sendable {
    /// Any client may send it, by itself or in a batch.
    case ordinary
    /// It needs more than a reducer, such as the store's past, so it cannot be part of a batch.
    case standalone
    /// Only a notification's button may send it.
    case button
  }

  /// Says in a sentence what a reply means.
  package typealias Sentence = @Sendable (ActionReply, Wording) throws -> String

  package let name: String
  package let aliases: [String]
  package let summary: String
  package let parameters: [Declaration]
  private let sentence: Sentence
  private var sentenceIfUnchanged: Sentence = { _, _ in "Nothing changed: it was already so." }
  private var hints: @Sendable (ActionReply) throws -> [Hint] = { _ in [] }
  package let role: Role
  /// Turns a command with this name into what it asks for.
  package let decode: @Sendable (Command) throws -> Operation

  /// Declares an action that decodes to a case of a feature's enum.
  package init(
    _ name: String, aliases: [String] = [], summary: String, parameters: [any Declared] = [],
    role: Role = .ordinary,
    action: @escaping @Sendable (Arguments) throws -> any ClientAction,
    sentence: @escaping Sentence
  ) {
    self.init(
      name, aliases: aliases, summary: summary, parameters: parameters, role: role,
      operation: { command, declarations in
        .perform(try action(Arguments(command, for: declarations)))
      },
      sentence: sentence)
  }

  /// Declares an action that needs more than a reducer, such as undo, which needs the log.
  package init(
    _ name: String, aliases: [String] = [], summary: String, parameters: [any Declared] = [],
    role: Role,
    operation: @escaping @Sendable (Command, [Declaration]) throws -> Operation,
    sentence: @escaping Sentence
  ) {
    let declarations = parameters.map(\.declaration)
    self.name = name
    self.summary = summary
    self.parameters = declarations
    self.role = role
    self.sentence = sentence
    self.aliases = aliases
    decode = { command in try operation(command, declarations) }
  }

  /// Declares an action for a notification's button.
  ///
  /// A notice is stored with its buttons, so their actions need a written form although no client
  /// can send them.
  package static func button(
    _ name: String, parameters: [any Declared],
    action: @escaping @Sendable (Arguments) throws -> any ClientAction
  ) -> Definition {
    Definition(name, summary: "", parameters: parameters, role: .button, action: action) { _, _ in
      ""
    }
  }

  /// The same action, with its own words for when it changes nothing.
  package func ifUnchanged(_ sentence: @escaping Sentence) -> Definition {
    var copy = self
    copy.sentenceIfUnchanged = sentence
    return copy
  }

  /// The same action, with the requests that people may want after it.
  package func suggesting(_ hints: @escaping @Sendable (ActionReply) throws -> [Hint]) -> Definition
  {
    var copy = self
    copy.hints = hints
    return copy
  }

  package func suggesting(_ hints: Hint...) -> Definition {
    suggesting { _ in hints }
  }

  /// What a client may offer after this reply.
  package func hints(after reply: ActionReply) throws -> [Hint] {
    guard !reply.changedNothing else { return [] }
    let isUndoStep = reply.request["undoable"] != false
    return try hints(reply).filter { hint in isUndoStep || hint.request["action"] != "undo" }
  }

  /// Says in a sentence what a reply to this action means.
  package func describe(_ reply: ActionReply, _ wording: Wording) throws -> String {
    try reply.changedNothing ? sentenceIfUnchanged(reply, wording) : sentence(reply, wording)
  }

  /// Its name, then its aliases.
  package var names: [String] { [name] + aliases }

  /// This action with arguments, as it is written.
  package func command(_ arguments: WrittenArgument...) -> Command {
    Command(name, arguments: JSONObject(arguments.map { ($0.name, $0.value) }))
  }
}
