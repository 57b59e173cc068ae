/// Declares an event: when it is raised, and what it carries. The reference is written from these.
package struct EventDefinition: Sendable {
  /// A member that an event has beside its name.
  package struct Member: Sendable, Equatable {
    package let name: String
    /// What its value is.
    package let meaning: String

    package init(_ name: String, _ meaning: String) {
      self.name = name
      self.meaning = meaning
    }

    /// The id of the record that it happened to.
    package static func id(of record: String) -> Member {
      Member("id", "of \(record)")
    }
  }

  package let name: Event.Name
  /// The rest of a sentence that begins with "It is raised when".
  package let occasion: String
  package let members: [Member]
  /// For an event that may change no record: whoever watches this kind hears of it anyway.
  let about: (any Record.Type)?

  package init(
    _ name: Event.Name, when occasion: String, carrying members: Member...,
    about: (any Record.Type)? = nil
  ) {
    self.name = name
    self.occasion = occasion
    self.members = members
    self.about = about
  }
}
