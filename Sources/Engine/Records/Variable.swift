/// One typed value of bookkeeping, such as the last number given to a to-do.
///
/// A feature declares it as a constant, reads it with `state[variable]`, and writes it with
/// `transaction.set(variable, to:)`.
package struct Variable<Value: VariableValue>: Sendable {
  /// Its name in the database.
  package let key: String

  package init(key: String) {
    self.key = key
  }
}

/// A value that is stored as one integer. A variable that was never set has the value of zero.
package protocol VariableValue {
  init(stored: Int)
  var stored: Int { get }
}

extension Int: VariableValue {
  package init(stored: Int) {
    self = stored
  }

  package var stored: Int { self }
}

extension Instant?: VariableValue {
  package init(stored: Int) {
    self = stored == 0 ? nil : Instant(seconds: stored)
  }

  package var stored: Int { self?.seconds ?? 0 }
}

/// The record that holds a variable.
package struct StoredVariable: BookkeepingRecord, Fielded {
  package static let kind: String = "counters"
  package static let blank: StoredVariable = StoredVariable(key: "", value: 0)
  package static let fields: [Field<StoredVariable>] = [
    Field("key", \.key),
    Field("value", \.value, required: true),
  ]

  package var key: String
  package var value: Int

  package func validate() throws {
    try value.checkAsCounter()
  }
}

extension Int {
  /// Refuses a count that only damage could have reached, and that might not count on.
  package func checkAsCounter() throws {
    guard magnitude < 1 << 48 else { throw Refusal.invalid("\(self) is out of range.") }
  }
}

extension State {
  package subscript<Value>(variable: Variable<Value>) -> Value {
    Value(stored: records(StoredVariable.self)[variable.key]?.value ?? 0)
  }
}

extension Transaction {
  package mutating func set<Value>(_ variable: Variable<Value>, to value: Value) {
    guard value.stored != state[variable].stored else { return }
    put(StoredVariable(key: variable.key, value: value.stored))
  }

  /// Counts a variable up by one, and returns its new value.
  @discardableResult
  package mutating func increment(_ variable: Variable<Int>) -> Int {
    let next = state[variable] + 1
    set(variable, to: next)
    return next
  }

  /// A key for a record that waits in a queue. These sort in the order in which they were given.
  package mutating func nextQueueKey<Kind: Record>(for _: Kind.Type) -> String {
    let digits = 12
    return increment(Variable(key: Kind.kind)).padded(digits)
  }
}
