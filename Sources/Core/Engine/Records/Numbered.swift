/// A record with a UUID for programs and a small number for people.
///
/// A number is never given to a second record, even after an undo or a wipe.
protocol Numbered: Record {
  /// What messages call it, such as "to-do".
  static var noun: String { get }
  static var byNumber: Index<Self> { get }

  var id: String { get }
  /// Zero until the record is added to a state.
  var number: Int { get set }
  /// What makes two records from different sources the same one.
  var fingerprint: String { get }
}

extension Numbered {
  /// Far beyond real use, and far enough below `Int.max` that counting on cannot overflow.
  private static var numberLimit: Int { 1 << 40 }

  /// The highest number that has been given out.
  fileprivate static var lastNumber: Variable<Int> { Variable(key: kind) }

  func validateIdentity() throws {
    guard Identifier.isWellFormed(id) else {
      throw Refusal.invalid("id: \(id.quoted) is not a UUID in lower case.")
    }
    guard (0..<Self.numberLimit).contains(number) else {
      throw Refusal.invalid("number: \(number) is out of range.")
    }
  }
}

/// How an action names a numbered record.
struct RecordReference: Sendable {
  enum Target {
    case last
    case number(Int)
    case id(String)
  }

  let target: Target
  /// As the client wrote it, for messages.
  let text: String

  /// Reads `last`, `12`, `#12` or a UUID.
  init(_ text: String) {
    self.text = text
    if text == "last" {
      target = .last
    } else if let number = Int(text.after("#") ?? text) {
      target = .number(number)
    } else {
      target = .id(text.lowercased())
    }
  }
}

extension State {
  func find<Kind: Numbered>(_ type: Kind.Type, _ reference: RecordReference) throws -> Kind {
    let all = records(type)
    let found: Kind? =
      switch reference.target {
      case .last: all.last(by: Kind.byNumber)
      case .number(let number): all.ordered(by: Kind.byNumber, in: number...number).next()
      case .id(let id): all[id]
      }
    guard let found else {
      throw Refusal(.notFound, "There is no \(Kind.noun) \(reference.text.quoted).")
    }
    return found
  }
}

extension Transaction {
  /// Adds a record, and returns it with its number.
  ///
  /// An imported record keeps the number that it came with, unless another has had that number.
  @discardableResult
  mutating func insert<Kind: Numbered>(_ new: Kind) throws -> Kind {
    guard state.records(Kind.self)[new.id] == nil else {
      throw Refusal(.conflict, "There already is a \(Kind.noun) with the id \(new.id).")
    }
    var record = new
    let lastNumber = state[Kind.lastNumber]
    if record.number <= lastNumber, !state.hadItsNumberAtLastWipe(record) {
      record.number = lastNumber + 1
    }
    if record.number > lastNumber { set(Kind.lastNumber, to: record.number) }
    put(record)
    return record
  }
}
