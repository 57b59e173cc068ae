infix operator ?! : NilCoalescingPrecedence

/// Unwraps a value, or throws.
package func ?! <Value>(value: Value?, error: @autoclosure () -> any Error) throws -> Value {
  guard let value else { throw error() }
  return value
}
