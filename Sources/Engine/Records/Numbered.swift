/// A record with a UUID for programs and a small number for people.
///
/// A number is never given to a second record, even after an undo or a wipe.
package protocol Numbered: Record {
  /// What messages call it, such as "to-do".
  static var noun: String { get }
  static var pluralNoun: String { get }
  static var byNumber: Index<Self> { get }
  /// Whether two records with one fingerprint can both be meant, as two equal to-dos can.
  static var allowsTwins: Bool { get }

  var id: String { get }
  /// Zero until the record is added to a state.
  var number: Int { get set }
  /// What makes two records from different sources the same one. `lookalikes` must agree with it.
  var fingerprint: String { get }
  /// A few words that remind the user which one it is, such as its text in quotes.
  var label: String { get }

  /// The stored records that may have the fingerprint of one of these, each once.
  ///
  /// An import asks this, so that a small one need not take the fingerprint of every record.
  static func lookalikes(of records: [Self], in stored: Records<Self>) -> [Self]

  /// Whether a record that counts as the same one says something else, as after an edit.
  func differs(from other: Self) -> Bool

  /// The record that a reference names. A kind says what a `group` is, such as one timer's runs.
  static func find(_ reference: RecordReference, of group: String?, in state: State) throws -> Self
}

/// Bounds on numbers, all far beyond real use. The gaps leave billions to count on with.
private enum Numbers {
  /// An imported record keeps its number only within these.
  static let imported: Range<Int> = 1..<(1 << 39)
  /// Counting goes on from one of these. Release 1 let an import take it to the very end.
  static let counted: ClosedRange<Int> = 0...(valid.upperBound - (1 << 32))
  static let valid: Range<Int> = 0..<(1 << 40)
}

extension Numbered {
  package static var isNumbered: Bool { true }
  package static var pluralNoun: String { noun + "s" }
  package static var allowsTwins: Bool { true }

  package static func lookalikes(of records: [Self], in stored: Records<Self>) -> [Self] {
    Array(stored)
  }

  package func differs(from other: Self) -> Bool {
    !fingerprint.isSame(as: other.fingerprint)
  }

  package static func find(_ reference: RecordReference, of group: String?, in state: State) throws
    -> Self
  {
    if let group {
      throw Refusal.invalid("of: There is no group \(group.quoted) of \(pluralNoun).")
    }
    return try state.find(Self.self, reference)
  }

  /// The highest number that has been given out.
  package static var lastNumber: Variable<Int> { Variable(key: kind) }

  /// Whether the number that it came with from elsewhere can be used here, if it is free.
  package var hasNumberToKeep: Bool { Numbers.imported.contains(number) }

  package func validateIdentity() throws {
    guard Identifier.isWellFormed(id) else {
      throw Refusal.invalid("id: \(id.quoted) is not a UUID in lower case.")
    }
    guard Numbers.valid.contains(number) else {
      throw Refusal.invalid("number: \(number) is out of range.")
    }
  }
}

extension Row {
  /// The record, if it has a number.
  package var numbered: (any Numbered)? {
    func record<Kind: Numbered>(of _: Kind.Type) -> (any Numbered)? { self.record(as: Kind.self) }
    guard let type = type as? any Numbered.Type else { return nil }
    return record(of: type)
  }
}

/// How an action names a numbered record.
package struct RecordReference: Sendable {
  package enum Target {
    case last
    case number(Int)
    case id(String)
  }

  package let target: Target
  /// As the client wrote it, for messages.
  package let text: String

  /// Reads `last`, `12`, `#12` or a UUID.
  package init(_ text: String) {
    self.text = text
    if text == "last" {
      target = .last
    } else if let number = Int(text.after("#") ?? text) {
      target = .number(number)
    } else {
      target = .id(text.lowercased())
    }
  }

  package var isLast: Bool {
    if case .last = target { true } else { false }
  }

  fileprivate func notFound(noun: String) -> Refusal {
    switch target {
    case .last: Refusal(.notFound, "There is no \(noun) yet.")
    case .number(let number): Refusal(.notFound, "There is no \(noun) #\(number).")
    case .id: Refusal(.notFound, "There is no \(noun) \(text.quoted).")
    }
  }
}

extension State {
  package func find<Kind: Numbered>(_ type: Kind.Type, _ reference: RecordReference) throws -> Kind
  {
    let all = records(type)
    let found: Kind? =
      switch reference.target {
      case .last: highest(type, in: Numbers.counted) ?? all.last(by: Kind.byNumber)
      case .number(let number): all.ordered(by: Kind.byNumber, in: number...number).next()
      case .id(let id): all[id]
      }
    guard let found else { throw reference.notFound(noun: Kind.noun) }
    return found
  }

  /// The record with this id, of whichever kind it is.
  package func numberedRow(withID id: String) -> (any Row)? {
    catalog.numberedTypes.lazy.compactMap { type in table(type).row(id) }.first
  }

  fileprivate func highest<Kind: Numbered>(_ type: Kind.Type, in range: ClosedRange<Int>) -> Kind? {
    records(type).ordered(by: Kind.byNumber, in: range, reversed: true).next()
  }
}

extension Transaction {
  /// Adds a record, and returns it with its number.
  ///
  /// An imported record keeps the number that it came with, unless another has had that number.
  @discardableResult
  package mutating func insert<Kind: Numbered>(_ new: Kind) throws -> Kind {
    var lastNumber = state[Kind.lastNumber]
    let record = try insert(new, countingOn: &lastNumber)
    set(Kind.lastNumber, to: lastNumber)
    return record
  }

  /// The same for one of many. The caller stores the last number when it has added them all.
  mutating func insert<Kind: Numbered>(_ new: Kind, countingOn lastNumber: inout Int) throws -> Kind
  {
    guard state.records(Kind.self)[new.id] == nil else {
      throw Refusal(.conflict, "There already is a \(Kind.noun) with the id \(new.id).")
    }
    var record = new
    let isFree = record.number > lastNumber || state.hadItsNumberAtLastWipe(record)
    if !isFree || !record.hasNumberToKeep {
      record.number = lastNumber + 1
    }
    lastNumber = max(lastNumber, record.number)
    add(new: record)
    return record
  }

  /// Makes sure that the next number is one which no record has, and that there is room for it.
  package mutating func repairLastNumber<Kind: Numbered>(of type: Kind.Type) {
    let stored = state[Kind.lastNumber]
    let usable = Numbers.counted.contains(stored) ? stored : 0
    let highest = state.highest(type, in: Numbers.counted)?.number ?? 0
    set(Kind.lastNumber, to: max(usable, highest))
  }
}
