/// A parameter without its Swift type: what help, completions and the schema need to know of it.
package struct Declaration: Sendable {
  /// Says how to read a value that someone has typed.
  package enum Kind: Sendable, Equatable {
    case text
    case flag
    case number
    case duration
    case time
    case day
    /// A day or a time, most likely in the future.
    case due
    /// A day, most likely in the future.
    case futureDay
    /// A day that may as well be past as ahead.
    case nearDay
    /// How often something repeats.
    case rule
    case id
    case list
    case choice([String])
    case json
  }

  package let name: String
  package let kind: Kind
  package let help: String
  package var isRequired: Bool = false
  /// Whether `null` clears a field. Otherwise `null` is the same as leaving the argument out.
  package var isNullable: Bool = false
  package var schema: JSON
}

/// A parameter of any type.
package protocol Declared: Sendable {
  var declaration: Declaration { get }
}

extension [Declaration] {
  /// The parameter called `name`, or a refusal that says what `action` takes instead.
  package func named(_ name: String, of action: String) throws -> Declaration {
    if let found = first(where: { $0.name == name }) { return found }
    if Request.outerMembers.contains(name) {
      throw Refusal.invalid(
        "\(name) goes beside a whole action or batch, not inside one of its parts or a query.")
    }
    if isEmpty {
      throw Refusal.invalid("\(action) takes no arguments, but got \(name.quoted).")
    }
    let suggestion = map(\.name).suggestion(for: name)
    throw Refusal.invalid("\(action) has no argument \(name.quoted).\(suggestion)")
  }
}
