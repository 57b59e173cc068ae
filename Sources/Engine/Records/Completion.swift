/// An imported record's JSON, while its kind supplies the fields that it lacks.
package struct Completion {
  /// A value that had to be made up, which the user is told of.
  package struct Guess: Hashable {
    package let field: String
    /// As in "the time of the import".
    package let meaning: String
  }

  /// The time and the zone of the import.
  package let stamp: Stamp
  package private(set) var json: JSON
  package private(set) var guesses: [Guess] = []
  /// Whether the record lacked anything.
  private(set) var wasNeeded: Bool = false

  package init(of json: JSON, as type: any Record.Type, at stamp: Stamp) {
    self.json = json
    self.stamp = stamp
    if json.object != nil { type.complete(&self) }
  }

  package func lacks(_ field: String) -> Bool {
    json[field].isNull
  }

  /// The time in a field as it was written, with its offset. Decoding refuses a faulty one later.
  package func moment(in field: String) -> Moment? {
    json[field].string.flatMap(Moment.init(reading:))
  }

  /// Sets a missing field to what the rest of the record says.
  package mutating func supply(_ field: String, _ value: some Coded) {
    guard lacks(field) else { return }
    json = json.with(field, value.json)
    wasNeeded = true
  }

  /// Sets a missing field to a value that the record does not give.
  package mutating func guess(_ field: String, _ value: some Coded, meaning: String) {
    guard lacks(field) else { return }
    supply(field, value)
    guesses.append(Guess(field: field, meaning: meaning))
  }

  package mutating func guessTimeOfImport(for field: String) {
    guess(field, stamp.now, meaning: "the time of the import")
  }
}
