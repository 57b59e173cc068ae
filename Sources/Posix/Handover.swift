import Synchronization

/// Passes a value into a closure that outlives its use, so that the closure does not keep it alive.
package final class Handover<Value: Sendable>: Sendable {
  private let value: Mutex<Value?>

  package init(_ value: Value) {
    self.value = Mutex(value)
  }

  /// The value the first time, and `nil` after that.
  package func take() -> Value? {
    value.withLock { $0.take() }
  }
}
