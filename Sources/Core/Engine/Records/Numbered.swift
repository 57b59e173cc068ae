/// A record with a UUID for programs and a small number for people.
protocol Numbered: Record {
  static var noun: String { get }
  static var byNumber: Index<Self> { get }

  var id: String { get }
  /// Zero until the record is added to a state.
  var number: Int { get set }
  /// What makes two records from different sources the same one.
  var fingerprint: String { get }
}

extension Numbered {
  func validateIdentity() throws {
    guard Identifier.isWellFormed(id) else {
      throw Refusal.invalid("id: \(id.quoted) is not a UUID in lower case.")
    }
    guard (0..<1 << 40).contains(number) else {
      throw Refusal.invalid("number: \(number) is out of range.")
    }
  }
}

/// A number that only grows or is set by the daemon, such as the last one given to a to-do.
struct Counter: Record, Fielded {
  static let kind: String = "counters"
  static let layout: Layout = .hidden
  static let blank: Counter = Counter(key: "", value: 0)
  static let fields: [Field<Counter>] = [Field("key", \.key), Field("value", \.value)]

  var key: String
  var value: Int
}

/// The number that a record had at the latest wipe, which it gets back if it is imported again.
struct Wiped: Record, Fielded {
  static let kind: String = "wiped"
  static let layout: Layout = .hidden
  static let blank: Wiped = Wiped(key: "", number: 0)
  static let fields: [Field<Wiped>] = [Field("key", \.key), Field("number", \.number)]

  /// Its kind and id.
  var key: String
  var number: Int
}

extension Numbered {
  static func noteNumbers(in state: inout State) {
    for record in state.records(Self.self) {
      state.put(Wiped(key: kind + record.id, number: record.number))
    }
  }
}

extension State {
  subscript(counter key: String) -> Int {
    get { records(Counter.self)[key]?.value ?? 0 }
    set {
      if newValue != self[counter: key] {
        write(Counter.self, key, Counter(key: key, value: newValue).row, differs: true)
      }
    }
  }

  /// Adds a record. It keeps its own number only if that was never given to another.
  @discardableResult
  mutating func insert<Kind: Numbered>(_ record: Kind) throws -> Kind {
    guard records(Kind.self)[record.id] == nil else {
      throw Refusal(.conflict, "There already is a \(Kind.noun) with the id \(record.id).")
    }
    var (record, last) = (record, self[counter: Kind.kind])
    let wasItsOwn =
      record.number > 0 && records(Wiped.self)[Kind.kind + record.id]?.number == record.number
    if record.number <= last, !wasItsOwn { record.number = last + 1 }
    if record.number > last { self[counter: Kind.kind] = record.number }
    put(record)
    return record
  }

  /// Finds a record by its id, its number or `last`.
  func find<Kind: Numbered>(_ type: Kind.Type, _ reference: String) throws -> Kind {
    let all = records(type)
    let found =
      if reference == "last" {
        all.last(by: Kind.byNumber)
      } else if let number = Int(reference.after("#") ?? reference) {
        all.ordered(by: Kind.byNumber, in: number...number).next()
      } else {
        all[reference.lowercased()]
      }
    return try found ?! Refusal(.notFound, "There is no \(Kind.noun) \(reference.quoted).")
  }
}
