// The checks on what users type, wherever it is stored.
extension String {
  /// Trimmed, and refused if that leaves nothing or if it is too long.
  package func asText() throws -> String {
    try checkSize()
    guard let text = trimmed.nonEmpty else { throw Refusal.invalid("The text is empty.") }
    return text
  }

  /// Trimmed and checked as a name.
  package func asName() throws -> String {
    guard let name = trimmed.nonEmpty else { throw Refusal.invalid("The name is empty.") }
    guard name.unicodeScalars.count <= Limit.name else {
      throw Refusal(.tooLarge, "A name may be \(Limit.name) characters long.")
    }
    return name
  }
}
